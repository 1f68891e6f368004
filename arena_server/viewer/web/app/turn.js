/** @import { Order, Turn } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { brief, clock, title } from "../words.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Turn} turn */
function spent({ entry: { usage }, cost }) {
  if (!usage?.input && !usage?.output) return null;
  return `${brief(usage.input)} in · ${brief(usage.output)} out · ${usage.seconds.toFixed(1)} s · ${cost}`;
}

/** One with a place on the map is a button that leads there. @param {Viewer} viewer @param {Order} order */
function orderLine(viewer, order) {
  const { to } = order;
  const words = [
    icon(order.ok ? "ok" : "close"),
    html(
      "span",
      {},
      html("b", {}, title(order.verb)),
      " ",
      order.text,
      order.result && html("small", {}, order.ok ? order.result : `Refused: ${order.result}`),
    ),
  ];
  const style = `order.${order.ok ? "ok" : "refused"}`;
  if (!to) return html(`li.${style}`, {}, ...words);
  const point = () => viewer.setView({ pointed: order });
  const leave = () => viewer.setView({ pointed: null });
  const attributes = {
    type: "button",
    title: `At ${Math.floor(to.x)},${Math.floor(to.y)} on the map. ${order.result}`,
    onpointerenter: point,
    onfocus: point,
    onpointerleave: leave,
    onblur: leave,
    onclick: () => viewer.showOrder(order, to),
  };
  return html("li", {}, html(`button.${style}`, attributes, ...words));
}

/** Shorter than this, a passage fits its few lines even in a narrow panel. */
const FITS = 80;

/**
 * The first lines of something that a player wrote, so that its orders stay in view, and a way to read it all.
 * @param {Viewer} viewer @param {string} heading @param {string | undefined} text @param {string} [remark]
 */
export function passage({ dialog, playhead }, heading, text, remark) {
  if (!text) return null;
  const read = () => {
    playhead.play(false);
    dialog.open(heading, html("p.raw.prose", {}, text));
  };
  const long = text.length > FITS || text.includes("\n");
  return html(
    `section.passage.${heading.toLowerCase().replace(" ", "-")}`,
    {},
    html("h4", {}, heading, long && html("button.plain", { type: "button", onclick: read }, "read all")),
    remark && html("small.quiet", {}, remark),
    html("p", {}, text),
  );
}

/**
 * One side's round as a card.
 * @param {Viewer} viewer @param {Turn} turn
 * @param {boolean} withNotes whether to show them and the wait: both mostly stay the same from round to round
 */
export function turnCard(viewer, turn, withNotes) {
  const { entry, orders, round } = turn;
  const start = viewer.film.startOf(round);
  const cost = spent(turn);
  const raw = () =>
    viewer.dialog.open(`Round ${round}, as recorded`, html("pre.raw", {}, JSON.stringify(entry, null, 2)));
  return html(
    "article.turn",
    { "data-round": round },
    html(
      "header",
      {},
      html(
        "a",
        { href: `#r${round}`, onclick: () => viewer.playhead.stopAt(start) },
        round ? `Round ${round}` : "Opening",
      ),
      html("time", {}, clock(start)),
      turn.inherited && html("span", {}, "before the branch"),
      html("button.plain", { type: "button", onclick: raw }, "raw"),
    ),
    withNotes && passage(viewer, "Notes", entry.notes),
    orders.length > 0 && html("ul.orders", {}, ...orders.map((order) => orderLine(viewer, order))),
    !orders.length && html("p.quiet", {}, "No orders."),
    withNotes && entry.wait > 1 && html("p.quiet", {}, `Waits up to ${entry.wait} rounds.`),
    ...entry.faults.map((fault) => html("p.fault", {}, `Fault: ${fault.replaceAll("_", " ")}`)),
    passage(viewer, "Output", entry.output),
    cost && html("footer", {}, cost),
  );
}
