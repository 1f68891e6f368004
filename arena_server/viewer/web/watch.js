// The entry of a battle's page.
import { followAddress, linkedEyes } from "./app/address.js";
import { fill, find, html } from "./app/dom.js";
import { listenToKeys } from "./app/keys.js";
import { findSource, Refusal } from "./app/source.js";
import { Viewer } from "./app/viewer.js";
import { Film } from "./film/film.js";

const POLL_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;

/** @param {unknown} error */
const sentence = (error) =>
  error instanceof Refusal
    ? error.message
    : "The server has stopped. This page will go on if the battle is resumed.";

/** Replaying the rest would take the processor from the first frame. A hidden tab has none to wait for. */
const firstFrame = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, POLL_MILLISECONDS);
  });

/** Fetches reels for as long as there may be more. @param {Viewer} viewer */
async function keepUp(viewer) {
  const { film, source } = viewer;
  while (!film.complete) {
    const pause = viewer.trouble ? RETRY_MILLISECONDS : film.status.caughtUp && POLL_MILLISECONDS;
    if (pause) await new Promise((wake) => setTimeout(wake, pause));
    const delivery = await source.deliver(film.reels, film.status.stamp).catch((error) => {
      viewer.trouble = sentence(error);
      film.status.live = false;
    });
    if (delivery?.reload) return location.reload();
    if (delivery) {
      viewer.trouble = "";
      // The orders of a round that starts at the playhead have only now arrived.
      if (delivery.reels.length && viewer.playhead.tick >= film.until) viewer.redraw();
      film.add(delivery);
    }
    viewer.refresh();
  }
  await source.keep?.();
}

async function start() {
  const root = find("#viewer");
  const options = new URLSearchParams(location.search);
  const source = await findSource();
  const first = await source.deliver(0, "").catch((error) => {
    fill(root, html("p.splash", { role: "alert" }, sentence(error)));
  });
  if (!first) return;

  const viewer = new Viewer(new Film(first), source);
  viewer.manual = options.has("video");
  root.classList.toggle("video", viewer.manual);
  viewer.view.eyes = linkedEyes();
  await viewer.open(root, options.has("2d"));
  listenToKeys(viewer);
  if (!viewer.manual && !followAddress(viewer)) {
    if (first.live && !options.has("start")) viewer.goLive();
    else viewer.playhead.play(true);
  }
  // The video command, the benchmark and the tests drive the page through this.
  Object.assign(window, { viewer });
  document.body.dataset.ready = "";
  if (!source.keep) return;
  await firstFrame();
  await keepUp(viewer);
}

await start();
