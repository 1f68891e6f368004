/** @import { Order, Turn, Usage } from "../film/format.js" */
/** @import { Theatre } from "./theatre.js" */
import { brief, clock, dollars, title } from "../words.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Usage} usage */
function spent({ input, output, seconds, cost }) {
  if (!input && !output) return null;
  return `${brief(input)} in · ${brief(output)} out · ${seconds.toFixed(1)} s · ${dollars(cost)}`;
}

/** @param {Theatre} theatre @param {Order} order */
function orderLine(theatre, order) {
  const { to } = order;
  return html(
    `li.order.${order.ok ? "ok" : "refused"}`,
    {
      title: to && `At ${Math.floor(to.x)},${Math.floor(to.y)} on the map. ${order.result}`,
      "data-placed": to && "",
      onpointerenter: () => theatre.gazeAt({ pointed: order }),
      onpointerleave: () => theatre.gazeAt({ pointed: null }),
      onclick: () => to && theatre.steer((scene) => scene.lookAt(to)),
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
 * @param {Theatre} theatre @param {string} heading @param {string | undefined} text
 */
export function passage({ sheets, playhead }, heading, text) {
  if (!text) return null;
  const read = () => {
    playhead.play(false);
    sheets.open(heading, html("p.raw.prose", {}, text));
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
 * @param {Theatre} theatre @param {Turn} turn
 * @param {boolean} withNotes whether to show them and the wait: both mostly stay the same from round to round
 */
export function turnCard(theatre, turn, withNotes) {
  const { entry, orders, round } = turn;
  const start = theatre.film.startOf(round);
  const cost = entry.usage && spent(entry.usage);
  const raw = () =>
    theatre.sheets.open(`Round ${round}, as recorded`, html("pre.raw", {}, JSON.stringify(entry, null, 2)));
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
    withNotes && passage(theatre, "Notes", entry.notes),
    orders.length > 0 && html("ul.orders", {}, ...orders.map((order) => orderLine(theatre, order))),
    !orders.length && html("p.quiet", {}, "No orders."),
    withNotes && entry.wait > 1 && html("p.quiet", {}, `Waits up to ${entry.wait} rounds.`),
    ...entry.faults.map((fault) => html("p.fault", {}, `Fault: ${fault.replaceAll("_", " ")}`)),
    passage(theatre, "Output", entry.output),
    cost && html("footer", {}, cost),
  );
}
