/** @import { Viewer } from "./viewer.js" */
import { COLOUR_NAMES, COLOURS, clock, SIDES, TICKS_PER_SECOND } from "../words.js";
import { changes, fill, html } from "./dom.js";
import { button } from "./icons.js";

const CAPTION_LASTS = 80;
const FLAT = {
  "no-bundle":
    "This is the 2D view. For 3D, run “npm install && npm run build” in the checkout, or install again with npm at hand.",
  "no-webgl": "This is the 2D view. For 3D, turn on WebGL (hardware acceleration) in this browser.",
};

/** What the page is waiting for, if anything. @param {Viewer} viewer @returns {[style: string, text: string][]} */
function waits({ film, playhead, trouble }) {
  if (trouble) return [["warning", trouble]];
  const { live, thinking, caughtUp } = film.status;
  const wanted =
    playhead.awaited ??
    (playhead.playing && !caughtUp && playhead.tick >= film.until ? film.header.tick : null);
  if (wanted !== null)
    return [["busy", `Replaying the battle... ${Math.floor((100 * film.until) / wanted)}%`]];
  if (!playhead.atEdge || film.complete) return [];
  if (!live) return [["still", `This battle is unfinished: it stops at ${clock(film.until)}.`]];
  const thinkers = SIDES.flatMap((side) => {
    const seconds = thinking[side];
    if (seconds === null) return [];
    return [
      /** @type {[string, string]} */ ([
        `busy.${COLOURS[side]}`,
        `${COLOUR_NAMES[side]} is thinking... ${clock(seconds * TICKS_PER_SECOND)}`,
      ]),
    ];
  });
  return thinkers.length ? thinkers : [["busy", "Waiting for the next round..."]];
}

/** The event to caption. A fight is told when it is over, since its line says who won. @param {Viewer} viewer */
function justOver({ film, playhead, view }) {
  // The chronicle knows both sides' secrets, so it is silent while one side's eyes are borrowed.
  if (view.eyes !== null) return undefined;
  const lasts = CAPTION_LASTS * Math.max(1, playhead.speed / 2);
  const recent = film.chronicle.filter(
    ({ until }) => until <= playhead.tick && playhead.tick < until + lasts,
  );
  return recent.sort((a, b) => a.until - b.until).at(-1);
}

/** The words over the field: warnings, who is thinking, and the chronicle as captions. @param {Viewer} viewer */
export function notices(viewer) {
  const { film, scene } = viewer;
  const status = html("div.status", { role: "status" });
  const caption = html("p.caption");
  const why = scene.flatBecause;
  const flat =
    why && why !== "asked"
      ? html(
          "p.notice.flat",
          {},
          FLAT[why],
          button("close", "Dismiss", () => flat?.remove()),
        )
      : null;
  const changed = changes();
  const happened = changes();
  return {
    element: html("div.notices", {}, html("div.top", {}, flat, status), caption),
    show() {
      const lines = waits(viewer);
      const { diverged } = film.status;
      if (diverged !== null) {
        lines.unshift([
          "warning",
          `This replay diverges from the record: from ${clock(diverged)} on, it is not the battle that was played.`,
        ]);
      }
      if (changed(...lines.flat()))
        fill(status, ...lines.map(([style, text]) => html(`p.notice.${style}`, {}, text)));
      const fresh = justOver(viewer);
      if (!happened(fresh)) return;
      caption.hidden = !fresh;
      if (!fresh) return;
      caption.className = `caption ${fresh.side === null ? "free" : COLOURS[fresh.side]}`;
      fill(caption, html("b", {}, fresh.kind.replace("_", " ")), html("span", {}, fresh.text));
    },
  };
}
