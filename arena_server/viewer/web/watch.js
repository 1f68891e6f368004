// The entry of a battle's page.
import { linkRounds } from "./app/address.js";
import { fill, find, html } from "./app/dom.js";
import { listenToKeys } from "./app/keys.js";
import { findSource, Refusal } from "./app/source.js";
import { Theatre } from "./app/theatre.js";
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

/** Fetches reels for as long as there may be more. @param {Theatre} theatre */
async function keepUp(theatre) {
  const { film, source } = theatre;
  while (!film.complete && !theatre.trouble) {
    if (film.status.caughtUp) await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    const delivery = await source.deliver(film.reels, film.status.stamp).catch((error) => {
      theatre.trouble = sentence(error);
    });
    // The orders of a round that starts at the playhead have only now arrived.
    if (delivery?.reels.length && theatre.playhead.tick >= film.until) theatre.redraw();
    if (delivery) film.add(delivery);
    theatre.refresh();
  }
}

async function start() {
  const root = find("#theatre");
  const options = new URLSearchParams(location.search);
  const source = await findSource();
  const first = await source.deliver(0, "").catch((error) => {
    fill(root, html("p.splash", { role: "alert" }, sentence(error)));
  });
  if (!first) return;

  const theatre = new Theatre(new Film(first), source);
  theatre.manual = options.has("video");
  root.classList.toggle("video", theatre.manual);
  theatre.gaze.eyes = SIDES.find((side) => COLOURS[side] === options.get("eyes")) ?? null;
  await theatre.open(root, options.has("2d"));
  listenToKeys(theatre);
  if (!theatre.manual && !linkRounds(theatre)) {
    if (first.live && !options.has("start")) theatre.goLive();
    else theatre.playhead.play(true);
  }
  // `arena video`, the benchmark and the tests drive the page through this.
  Object.assign(window, { theatre });
  document.body.dataset.ready = "";
  if (!source.keep) return;
  await firstFrame();
  await keepUp(theatre);
  if (!theatre.trouble) await source.keep();
}

await start();
