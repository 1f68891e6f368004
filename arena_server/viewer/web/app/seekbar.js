/** @import { Viewer } from "./viewer.js" */
import { COLOURS, clock } from "../words.js";
import { curves, peak } from "./charts.js";
import { changes, fill, html, write } from "./dom.js";

/** The share of the bar within which the pointer is taken to mean a highlight. */
const NEAR = 0.012;

/** The whole battle in a strip: army values, with the chronicle's events above them. @param {Viewer} viewer */
export function seekbar(viewer) {
  const { film, playhead } = viewer;
  const graph = html("div.graph");
  const marks = html("div.marks");
  const unloaded = html("div.unloaded");
  const ahead = html("div.ahead");
  const doubt = html("div.doubt");
  const hint = html("div.hint");
  const length = () => Math.max(1, film.header.tick);
  /** @param {number} tick */
  const percent = (tick) => `${(100 * tick) / length()}%`;

  /** @param {PointerEvent} event */
  function point(event) {
    const box = element.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
    const tick = Math.round(share * length());
    const near = film.chronicle
      .filter((highlight) => Math.abs(highlight.tick - tick) < NEAR * length())
      .sort((a, b) => Math.abs(a.tick - tick) - Math.abs(b.tick - tick))[0];
    write(hint, near ? `${clock(near.tick)}  ${near.text}` : `${clock(tick)}  Round ${film.roundAt(tick)}`);
    hint.style.setProperty("--share", String(share));
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    if (element.hasPointerCapture(event.pointerId)) playhead.seek(tick);
  }

  const element = html(
    "div.seekbar",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": "Time",
      "aria-valuemin": 0,
      onpointerdown: point,
      onpointermove: point,
    },
    html("div.strip", {}, graph, doubt, unloaded, html("span.legend", {}, "Army value")),
    html("div.clip", {}, ahead),
    marks,
    hint,
  );
  const grown = changes();
  const ticked = changes();
  return {
    element,
    show() {
      const { timeline } = film.header;
      if (grown(film.header, film.reels, film.status.caughtUp)) {
        /** @param {{army: number}} standing */
        const army = (standing) => standing.army;
        fill(graph, curves(timeline, army, length(), peak(timeline, army) * 1.08));
        const dots = film.chronicle.map(({ kind, side, tick }) => {
          const dot = html(`i.${kind}.${side === null ? "free" : COLOURS[side]}`);
          dot.style.left = percent(tick);
          return dot;
        });
        fill(marks, ...dots);
        unloaded.style.left = percent(film.status.caughtUp ? length() : film.until);
        doubt.style.left = percent(film.status.diverged ?? length());
        element.setAttribute("aria-valuemax", String(Math.floor(length() / 10)));
      }
      const tick = playhead.awaited ?? playhead.tick;
      ahead.style.transform = `translateX(${percent(tick)})`;
      if (ticked(clock(tick))) {
        element.setAttribute("aria-valuenow", String(Math.floor(tick / 10)));
        element.setAttribute("aria-valuetext", clock(tick));
      }
    },
  };
}
