// The entry of a battle's page.
import { linkRounds } from "./app/address.js";
import { fill, find, html } from "./app/dom.js";
import { listenToKeys } from "./app/keys.js";
import { findSource, Refusal } from "./app/source.js";
import { Viewer } from "./app/viewer.js";
import { Film } from "./film/film.js";
import { COLOURS, SIDES } from "./words.js";

const POLL_MILLISECONDS = 500;

/** @param {unknown} error */
const sentence = (error) =>
  error instanceof Refusal
    ? error.message
    : "The viewer's server has stopped, so no more of this battle will arrive.";

/** Replaying the rest would take the processor from the first frame. A hidden tab has none to wait for. */
const firstFrame = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, POLL_MILLISECONDS);
  });

/** Fetches reels for as long as there may be more. @param {Viewer} viewer */
async function keepUp(viewer) {
  const { film, source } = viewer;
  while (!film.complete && !viewer.trouble) {
    if (film.status.caughtUp) await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    const delivery = await source.deliver(film.reels, film.status.stamp).catch((error) => {
      viewer.trouble = sentence(error);
    });
    // The orders of a round that starts at the playhead have only now arrived.
    if (delivery?.reels.length && viewer.playhead.tick >= film.until) viewer.redraw();
    if (delivery) film.add(delivery);
    viewer.refresh();
  }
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
  viewer.view.eyes = SIDES.find((side) => COLOURS[side] === options.get("eyes")) ?? null;
  await viewer.open(root, options.has("2d"));
  listenToKeys(viewer);
  if (!viewer.manual && !linkRounds(viewer)) {
    if (first.live && !options.has("start")) viewer.goLive();
    else viewer.playhead.play(true);
  }
  // `arena video`, the benchmark and the tests drive the page through this.
  Object.assign(window, { viewer });
  document.body.dataset.ready = "";
  if (!source.keep) return;
  await firstFrame();
  await keepUp(viewer);
  if (!viewer.trouble) await source.keep();
}

await start();
