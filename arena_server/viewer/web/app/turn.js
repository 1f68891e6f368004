/** @import { Order, Turn, Usage } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { brief, clock, dollars, title } from "../words.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Usage} usage */
function spent({ input, output, seconds, cost }) {
  if (!input && !output) return null;
  return `${brief(input)} in · ${brief(output)} out · ${seconds.toFixed(1)} s · ${dollars(cost)}`;
}

/** @param {Viewer} viewer @param {Order} order */
function orderLine(viewer, order) {
  const { to } = order;
  return html(
    `li.order.${order.ok ? "ok" : "refused"}`,
    {
      title: to && `At ${Math.floor(to.x)},${Math.floor(to.y)} on the map. ${order.result}`,
      "data-placed": to && "",
      onpointerenter: () => viewer.setView({ pointed: order }),
      onpointerleave: () => viewer.setView({ pointed: null }),
      onclick: () => to && viewer.steer((scene) => scene.lookAt(to)),
    },
    icon(order.ok ? "ok" : "close"),
    html(
      "div",
      {},
      html("b", {}, title(order.verb)),
      " ",
      order.text,
      order.result && html("small", {}, order.ok ? order.result : `Refused: ${order.result}`),
    ),
  );
}

/** Shorter than this, a passage fits its few lines even in a narrow panel. */
const FITS = 80;

/**
 * The first lines of something that a player wrote, so that its orders stay in view, and a way to read it all.
 * @param {Viewer} viewer @param {string} heading @param {string | undefined} text
 */
export function passage({ dialog, playhead }, heading, text) {
  if (!text) return null;
  const read = () => {
    playhead.play(false);
    dialog.open(heading, html("p.raw.prose", {}, text));
  };
  const long = text.length > FITS || text.includes("\n");
  return html(
    `section.passage.${heading.toLowerCase()}`,
    {},
    html("h4", {}, heading, long && html("button.plain", { type: "button", onclick: read }, "read all")),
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
  const cost = entry.usage && spent(entry.usage);
  const raw = () =>
    viewer.dialog.open(`Round ${round}, as recorded`, html("pre.raw", {}, JSON.stringify(entry, null, 2)));
  return html(
    "article.turn",
    { "data-round": round },
    html(
      "header",
      {},
      html("a", { href: `#r${round}` }, round ? `Round ${round}` : "Opening"),
      html("time", {}, clock(start)),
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
