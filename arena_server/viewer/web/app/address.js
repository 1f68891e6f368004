/** @import { Viewer } from "./viewer.js" */

const linkedRound = () => location.hash.match(/^#r(\d{1,6})$/)?.[1];

/** Goes to the round that the address names, and keeps the address on the round in view. @param {Viewer} viewer */
export function linkRounds({ film, playhead }) {
  const go = () => {
    const round = linkedRound();
    if (round === undefined) return false;
    playhead.playing = false;
    playhead.seek(film.startOf(Number(round)));
    return true;
  };
  addEventListener("hashchange", go);
  // On a timer, since browsers limit how often a page may change its address.
  setInterval(() => {
    if (playhead.awaited !== null) return;
    const hash = playhead.playing ? "" : `#r${playhead.round}`;
    if (hash !== location.hash) history.replaceState(null, "", location.pathname + location.search + hash);
  }, 400);
  return go();
}
