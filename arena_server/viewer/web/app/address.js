// The address holds the moment and the eyes, for a link. The history entry holds more, for reload and Back.
/** @import { Film } from "../film/film.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOURS, clock, SIDES, TICKS_PER_SECOND } from "../words.js";

/** @typedef {{tick: number, playing: boolean, speed: number, keepingUp: boolean}} Saved */

/** Browsers limit how often a page may change its history. */
const SAVE_MILLISECONDS = 400;

/** The tick that `#r37`, `#3:04`, `#3:04.5` or `#end` names. @param {Film} film @param {string} hash */
function tickOf(film, hash) {
  if (/^#end$/i.test(hash)) return film.header.tick;
  const round = hash.match(/^#r(\d{1,6})$/i);
  if (round) return film.startOf(Number(round[1]));
  const time = hash.match(/^#(\d{1,4}):([0-5]\d(?:\.\d)?)$/);
  return time && Math.round((60 * Number(time[1]) + Number(time[2])) * TICKS_PER_SECOND);
}

/** @param {Film} film @param {Saved} saved */
function hashOf(film, { tick, playing, keepingUp }) {
  if (keepingUp) return "";
  if (film.header.end && tick >= film.header.tick) return "#end";
  // During play it names the round, since each new address is a line in the browser's history.
  if (playing || tick % film.header.round === 0) return `#r${Math.floor(tick / film.header.round) + 1}`;
  return `#${clock(tick)}${tick % TICKS_PER_SECOND ? `.${tick % TICKS_PER_SECOND}` : ""}`;
}

/** Whose eyes the address names. */
export function linkedEyes() {
  const name = new URLSearchParams(location.search).get("eyes")?.toLowerCase();
  return SIDES.find((side) => COLOURS[side] === name) ?? null;
}

/** Goes to where the history entry or the address says, if either does. @param {Viewer} viewer */
function restore(viewer) {
  const { film, playhead } = viewer;
  /** @type {Saved | null} */
  const saved = history.state;
  viewer.setView({ eyes: linkedEyes() });
  const tick = saved?.tick ?? tickOf(film, location.hash);
  if (tick === null) return false;
  playhead.stopAt(tick);
  if (saved) Object.assign(playhead, { playing: saved.playing, speed: saved.speed });
  if (saved?.keepingUp && film.status.live) viewer.goLive();
  return true;
}

/** @param {Viewer} viewer */
function save({ film, playhead, view }) {
  const { playing, speed, keepingUp } = playhead;
  const saved = { tick: Math.floor(playhead.awaited ?? playhead.tick), playing, speed, keepingUp };
  const others = location.search.split(/[?&]/).filter((part) => part && !/^(eyes|start)\b/.test(part));
  const address = new URL(location.href);
  address.search = [...others, ...(view.eyes === null ? [] : [`eyes=${COLOURS[view.eyes]}`])].join("&");
  address.hash = hashOf(film, saved);
  if (address.href !== location.href || JSON.stringify(saved) !== JSON.stringify(history.state))
    history.replaceState(saved, "", address);
}

/** Keeps the page and its address in step. Says whether there was a moment to go to. @param {Viewer} viewer */
export function followAddress(viewer) {
  addEventListener("popstate", () => restore(viewer));
  setInterval(() => save(viewer), SAVE_MILLISECONDS);
  return restore(viewer);
}
