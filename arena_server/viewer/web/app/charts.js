/** @import { Chance, Header, Standing } from "../film/format.js" */
import { brief, COLOURS, clock, SIDES, TICKS_PER_SECOND } from "../words.js";
import { html, svg } from "./dom.js";

const SPAN = 1000;
const RISE = 100;
const MOST_STEPS = 4;

/**
 * Both sides' figure through the battle, stretched to fill its box.
 * @param {Header["timeline"]} timeline @param {(standing: Standing) => number} figure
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

/** @param {Header["timeline"]} timeline @param {(standing: Standing) => number} figure */
export const peak = (timeline, figure) =>
  Math.max(1, ...timeline.flatMap(([, blue, red]) => [figure(blue), figure(red)]));

/** The least round number, with a whole half, that is at least this. @param {number} value */
function ceiling(value) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.ceil(value / step) * step;
}

/** Round times, each at its place along an axis of so many ticks. @param {number} ticks */
function times(ticks) {
  const seconds = ticks / TICKS_PER_SECOND;
  const round = [5, 15, 30, 60, 120].find((step) => seconds / step <= MOST_STEPS);
  const step = (round ?? 300 * Math.ceil(seconds / 300 / MOST_STEPS)) * TICKS_PER_SECOND;
  return Array.from({ length: Math.floor(ticks / step) + 1 }, (_, i) => {
    const share = (100 * i * step) / ticks;
    return html(
      "span",
      { style: `left: ${share}%; translate: ${share > 95 ? -100 : i && -50}%` },
      clock(i * step),
    );
  });
}

/** A graph with its title and axes. @param {string} name @param {Header} header @param {(standing: Standing) => number} figure */
export function chart(name, { timeline, tick }, figure) {
  const most = ceiling(peak(timeline, figure));
  return html(
    "figure.chart",
    {},
    html("figcaption", {}, name),
    html("div.scale", {}, ...[most, most / 2, 0].map((value) => html("span", {}, brief(value)))),
    html("div.plot", {}, curves(timeline, figure, Math.max(1, tick), most)),
    html("div.times", {}, ...times(Math.max(1, tick))),
  );
}

/** Blue's win chance, in blue above the middle and in red below it. @param {Chance} chance @param {number} ticks at the right edge */
export function chanceCurve(chance, ticks) {
  const middle = RISE / 2;
  const points = chance.map(([tick, blue]) => [(tick / ticks) * SPAN, (1 - blue) * RISE]);
  /** @type {number[][]} */
  const crossed = points.flatMap(([x, y], i) => {
    const [wasX, wasY] = points[i - 1] ?? [x, y];
    const crosses = (wasY - middle) * (y - middle) < 0;
    return [...(crosses ? [[wasX + ((x - wasX) * (middle - wasY)) / (y - wasY), middle]] : []), [x, y]];
  });
  const areas = [Math.min, Math.max].map((clamp, side) => {
    const edge = crossed.map(([x, y]) => [x, clamp(y, middle)]).join(" ");
    return svg(`polygon.${COLOURS[side]}`, {
      points: `0,${middle} ${edge} ${points.at(-1)?.[0] ?? 0},${middle}`,
    });
  });
  return svg(
    "svg.curves.chance",
    { viewBox: `0 0 ${SPAN} ${RISE}`, preserveAspectRatio: "none", "aria-hidden": true },
    ...areas,
    svg("polyline", { points: points.join(" ") }),
  );
}

/** @param {Chance} chance @param {Header} header @param {string | null} uncalibrated */
export function chanceChart(chance, { tick }, uncalibrated) {
  return html(
    "figure.chart",
    { title: uncalibrated },
    html("figcaption", {}, `Blue's win chance${uncalibrated ? " (uncalibrated)" : ""}`),
    html("div.scale", {}, ...["100%", "50%", "0%"].map((label) => html("span", {}, label))),
    html("div.plot", {}, chanceCurve(chance, Math.max(1, tick))),
    html("div.times", {}, ...times(Math.max(1, tick))),
  );
}
