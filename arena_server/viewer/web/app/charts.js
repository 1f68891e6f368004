/** @import { Programme, Standing } from "../film/format.js" */
import { brief, COLOURS, clock, SIDES } from "../words.js";
import { html, svg } from "./dom.js";

const SPAN = 1000;
const RISE = 100;

/**
 * Both sides' figure through the battle, stretched to fill its box.
 * @param {Programme["timeline"]} timeline @param {(standing: Standing) => number} figure
 * @param {number} ticks at the right edge @param {number} most at the top
 */
export function curves(timeline, figure, ticks, most) {
  const last = ((timeline.at(-1)?.[0] ?? 0) / ticks) * SPAN;
  const shapes = SIDES.flatMap((side) => {
    const points = timeline.map(([tick, ...standings]) => [
      (tick / ticks) * SPAN,
      RISE - (figure(standings[side]) / most) * RISE,
    ]);
    return [
      svg(`polygon.${COLOURS[side]}`, { points: `0,${RISE} ${points.join(" ")} ${last},${RISE}` }),
      svg(`polyline.${COLOURS[side]}`, { points: points.join(" ") }),
    ];
  });
  return svg(
    "svg.curves",
    { viewBox: `0 0 ${SPAN} ${RISE}`, preserveAspectRatio: "none", "aria-hidden": true },
    ...shapes,
  );
}

/** @param {Programme["timeline"]} timeline @param {(standing: Standing) => number} figure */
export const peak = (timeline, figure) =>
  Math.max(1, ...timeline.flatMap(([, blue, red]) => [figure(blue), figure(red)]));

/** The least round number, with a whole half, that is at least this. @param {number} value */
function ceiling(value) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.ceil(value / step) * step;
}

/** A graph with its title and axes. @param {string} name @param {Programme} programme @param {(standing: Standing) => number} figure */
export function chart(name, { timeline, tick }, figure) {
  const most = ceiling(peak(timeline, figure));
  return html(
    "figure.chart",
    {},
    html("figcaption", {}, name),
    html("div.scale", {}, ...[most, most / 2, 0].map((value) => html("span", {}, brief(value)))),
    html("div.plot", {}, curves(timeline, figure, Math.max(1, tick), most)),
    html("div.times", {}, ...[0, 1, 2, 3, 4].map((quarter) => html("span", {}, clock((tick * quarter) / 4)))),
  );
}
