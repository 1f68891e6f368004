/** @import { Viewer } from "./viewer.js" */
import { COLOUR_NAMES, COLOURS, clock } from "../words.js";
import { chanceCurve, curves, peak } from "./charts.js";
import { changes, fill, html, write } from "./dom.js";

/** The share of the bar within which the pointer is taken to mean a highlight. */
const NEAR = 0.012;

/** The chronicle's events, and each mistake and round with a refused order. @param {Viewer["film"]} film */
function highlights({ chronicle, review, refusals }) {
  return [
    ...(review?.mistakes ?? []).map(({ tick, side, heading, text }) => ({
      tick,
      side,
      kind: "mistake",
      text: `${heading}. ${text}`,
    })),
    ...chronicle,
    ...refusals.map(([tick, side, count]) => ({
      tick,
      side,
      kind: "refusal",
      text: `${COLOUR_NAMES[side]} had ${count === 1 ? "an order" : `${count} orders`} refused.`,
    })),
  ];
}

/** Who was ahead, as words to follow a time. @param {Viewer["film"]} film @param {number} tick */
function lead({ chance }, tick) {
  const blue = chance.findLast(([at]) => at <= tick)?.[1];
  if (blue === undefined) return "";
  return `  ${COLOUR_NAMES[blue < 0.5 ? 1 : 0]} ${Math.round(100 * Math.max(blue, 1 - blue))}%`;
}

/** The whole battle in a strip: the win chance, or in a drill the army values, with marks for its events. @param {Viewer} viewer */
export function seekbar(viewer) {
  const { film, playhead } = viewer;
  const graph = html("div.graph");
  const marks = html("div.marks");
  const unloaded = html("div.unloaded");
  const ahead = html("div.ahead");
  const doubt = html("div.doubt");
  const hint = html("div.hint");
  const legend = html("span.legend");
  const length = () => Math.max(1, film.header.tick);
  /** @param {number} tick */
  const percent = (tick) => `${(100 * tick) / length()}%`;

  /** @param {PointerEvent} event */
  function point(event) {
    const box = element.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
    const tick = Math.round(share * length());
    const near = highlights(film)
      .filter((highlight) => Math.abs(highlight.tick - tick) < NEAR * length())
      .sort((a, b) => Math.abs(a.tick - tick) - Math.abs(b.tick - tick))[0];
    write(
      hint,
      near
        ? `${clock(near.tick)}  ${near.text}`
        : `${clock(tick)}  Round ${film.roundAt(tick)}${lead(film, tick)}`,
    );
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
    html("div.strip", {}, graph, doubt, unloaded, legend),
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
        if (film.chance.length) {
          fill(graph, chanceCurve(film.chance, length()));
          write(legend, `Win chance${film.uncalibrated ? " (uncalibrated)" : ""}`);
        } else {
          fill(graph, curves(timeline, army, length(), peak(timeline, army) * 1.08));
          write(legend, "Army value");
        }
        const dots = highlights(film).map(({ kind, side, tick }) => {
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
