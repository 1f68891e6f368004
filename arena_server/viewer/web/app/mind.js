/** @import { Side } from "../types.js" */
/** @import { Turn } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { brief, COLOUR_NAMES, COLOURS, title } from "../words.js";
import { changes, fill, html, write } from "./dom.js";
import { passage, turnCard } from "./turn.js";

const TURNS_SHOWN = 8;
const INTERRUPTED = "It was interrupted, and the round was played again.";
const SEAT_KINDS = {
  ai: "Built-in commander",
  scripted: "Script",
  bot: "Bot",
  py: "Python player",
  seat: "Outside player",
  model: "Model seat",
  human: "Person",
};

/** @param {Turn} turn */
const eventful = ({ round, orders, entry }) =>
  round === 0 || orders.length > 0 || Boolean(entry.faults.length || entry.output);

/** What the side has spent up to this turn. @param {Turn | undefined} turn */
const spending = (turn) => turn?.total.tokens && `${brief(turn.total.tokens)} tokens · ${turn.total.cost}`;

/** The panel beside the field: what one side wrote, thought, ordered and spent. @param {Viewer} viewer @param {Side} side */
export function mind(viewer, side) {
  const { film, playhead, source } = viewer;
  const seat = film.header.seats[side];
  const spent = html("span.spending");
  const forces = html("div.forces");
  const feed = html("div.feed", { tabindex: 0 });
  const turned = changes();
  const moved = changes();
  const recounted = changes();
  /** @type {Promise<unknown>} */
  let reasoned = Promise.resolve();

  /** @param {Turn} turn @param {HTMLElement} card */
  async function addReasoning(turn, card) {
    if (seat.kind !== "model" && seat.kind !== "seat") return;
    const thoughts = await source.reasoning(turn.round).catch(() => []);
    const sections = [
      passage(viewer, "Reasoning", thoughts[side]),
      passage(viewer, "Earlier attempt", thoughts[2 + side], INTERRUPTED),
    ];
    (card.querySelector(".notes") ?? card.children[0]).after(...sections.flatMap((section) => section ?? []));
  }

  /** An order that is taken from under the pointer is never told that the pointer has left. */
  function dropMarks() {
    const marked = [viewer.view.pointed, viewer.view.chosen];
    if (film.turns[side].values.some(({ orders }) => orders.some((order) => marked.includes(order))))
      viewer.setView({ pointed: null, chosen: null });
  }

  function showTurns() {
    const turns = film.turns[side].recent(playhead.round, Infinity);
    const latest = turns.at(-1);
    if (moved(playhead.round, latest)) dropMarks();
    if (!turned(latest)) return;
    write(spent, spending(latest) || (seat.name === "cadet" ? "Rule-based stand-in" : SEAT_KINDS[seat.kind]));
    if (!latest) return void fill(feed, html("p.quiet", {}, "Nothing ordered yet."));
    const earlier = turns.slice(0, -1).filter(eventful).slice(-TURNS_SHOWN).reverse();
    // The opening shares its moment with round 1, so it is never the latest for long, and is shown in full.
    const full = [latest, ...earlier.filter((turn) => turn.round === 0)];
    const cards = new Map(
      [latest, ...earlier].map((turn) => [turn, turnCard(viewer, turn, full.includes(turn))]),
    );
    if (feed.contains(document.activeElement)) feed.focus({ preventScroll: true });
    fill(feed, ...cards.values());
    feed.scrollTop = 0;
    reasoned = Promise.all([...cards].map(([turn, card]) => full.includes(turn) && addReasoning(turn, card)));
  }

  function showForces() {
    const [units, sites] = [film.forces[side].at(playhead.tick), film.building[side].at(playhead.tick)];
    if (!units || !sites || !recounted(units, sites)) return;
    fill(
      forces,
      ...units.map(([kind, count]) => html("span.chip", {}, html("b", {}, count), title(kind))),
      ...sites.map((kind) => html("span.chip.site", { title: "Being built" }, title(kind))),
    );
  }

  const about = "Coordinates here are the side's own: each has its HQ at the lower left.";
  return {
    element: html(
      `aside.mind.${COLOURS[side]}`,
      { "aria-label": `${COLOUR_NAMES[side]}'s mind` },
      html("header", { title: about }, html("h3", {}, `${COLOUR_NAMES[side]}'s mind`), spent),
      feed,
      forces,
    ),
    show() {
      showTurns();
      showForces();
    },
    settled: () => reasoned,
  };
}
