/** @import { Side } from "../types.js" */
/** @import { Film } from "../film/film.js" */
/** @import { Turn } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { brief, COLOUR_NAMES, COLOURS, dollars, title } from "../words.js";
import { changes, fill, html, write } from "./dom.js";
import { passage, turnCard } from "./turn.js";

const TURNS_SHOWN = 8;
const SEAT_KINDS = {
  ai: "Built-in commander",
  scripted: "Script",
  bot: "Bot",
  seat: "Outside player",
  model: "Model seat",
};

/** @param {Turn} turn */
const eventful = ({ round, orders, entry }) =>
  round === 0 || orders.length > 0 || Boolean(entry.faults.length || entry.output);

/** What the side has spent in these rounds. @param {Turn[]} turns */
function spending(turns) {
  const usages = turns.flatMap((turn) => turn.entry.usage ?? []);
  const tokens = usages.reduce((sum, usage) => sum + usage.input + usage.output, 0);
  if (!tokens) return "";
  const known = usages.every((usage) => usage.cost !== null);
  const cost = usages.reduce((sum, usage) => sum + (usage.cost ?? 0), 0);
  return `${brief(tokens)} tokens${known ? ` · ${dollars(cost)}` : ""}`;
}

/** How many units of each kind, the most numerous first. @param {Film} film @param {number} tick @param {Side} side */
function unitCounts(film, tick, side) {
  const counts = new Map();
  for (const { kind, side: owner } of film.livesAt(tick)) {
    if (owner === side && !kind.building) counts.set(kind.name, (counts.get(kind.name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** The panel beside the field: what one side wrote, thought, ordered and spent. @param {Viewer} viewer @param {Side} side */
export function mind(viewer, side) {
  const { film, playhead, source } = viewer;
  const seat = film.header.seats[side];
  const spent = html("span.spending");
  const forces = html("div.forces");
  const feed = html("div.feed", { tabindex: 0 });
  const turned = changes();
  const ticked = changes();
  const recounted = changes();
  /** @type {Promise<unknown>} */
  let reasoned = Promise.resolve();

  /** @param {Turn} turn @param {HTMLElement} card */
  async function addReasoning(turn, card) {
    if (seat.kind !== "model" && seat.kind !== "seat") return;
    const thoughts = await source.reasoning(turn.round).catch(() => []);
    const section = passage(viewer, "Reasoning", thoughts[side]);
    if (section) (card.querySelector(".notes") ?? card.children[0]).after(section);
  }

  function showTurns() {
    const turns = film.turns[side].recent(playhead.round, Infinity);
    const latest = turns.at(-1);
    if (!turned(latest)) return;
    write(spent, spending(turns) || (seat.name === "cadet" ? "Rule-based stand-in" : SEAT_KINDS[seat.kind]));
    if (!latest) return void fill(feed, html("p.quiet", {}, "Nothing ordered yet."));
    const earlier = turns.slice(0, -1).filter(eventful).slice(-TURNS_SHOWN).reverse();
    // The opening shares its moment with round 1, so it is never the latest for long, and is shown in full.
    const full = [latest, ...earlier.filter((turn) => turn.round === 0)];
    const cards = new Map(
      [latest, ...earlier].map((turn) => [turn, turnCard(viewer, turn, full.includes(turn))]),
    );
    fill(feed, ...cards.values());
    feed.scrollTop = 0;
    reasoned = Promise.all([...cards].map(([turn, card]) => full.includes(turn) && addReasoning(turn, card)));
  }

  function showForces() {
    if (!ticked(Math.floor(playhead.tick / 5), film.reels)) return;
    const units = unitCounts(film, playhead.tick, side);
    const sites = film.building[side].at(playhead.tick) ?? [];
    if (!recounted(...units.flat(), sites)) return;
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
