/** @import { Game } from "./game.js" */
/** @import { GivenOrder } from "./protocol.js" */
import { title } from "../words.js";

/** @type {Record<string, string>} */
export const VERBS = {
  move: "Move",
  attack_move: "Attack-move",
  attack: "Attack",
  stop: "Stop",
  hold: "Hold",
  produce: "Make",
  cancel: "Cancel",
  rally: "Rally",
  harvest: "Harvest",
  build: "Build",
  sell: "Sell",
  board: "Board",
  unload: "Unload",
  lift: "Lift",
  anchor: "Anchor",
  pack_up: "Pack up",
  calldown: "Call down",
  opener: "Opener",
  resign: "Resign",
};

/** @param {GivenOrder} order */
export const verbOf = (order) => Object.keys(order)[0];

/** How many there are of each, in the order in which they first come. @param {string[]} names */
export function tally(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts];
}

/** What an order is about, to follow its verb. @param {Game} game @param {GivenOrder} order */
export function subjectOf(game, order) {
  const subject = order[verbOf(order)];
  if (typeof subject === "string") return title(subject) + (order.repeat ? " on repeat" : "");
  const names = [subject].flat().flatMap((id) => game.thing(id)?.kind.name ?? game.own.get(id)?.kind ?? []);
  const kinds = tally(names);
  if (kinds.length > 2) return `${names.length} units`;
  return kinds.map(([name, count]) => (count > 1 ? `${title(name)} ×${count}` : title(name))).join(", ");
}

/** The first tile that a line of news names. @param {string} text */
export function placeIn(text) {
  const found = text.match(/\b(\d{1,3}),(\d{1,3})\b/);
  return found && { x: Number(found[1]) + 0.5, y: Number(found[2]) + 0.5 };
}

/** A line that was written for a model, without the ids that a person has no use for. @param {string} text */
export const withoutIds = (text) =>
  text
    .replace(/(?: #\d+){2,}/g, (ids) => ` ×${ids.split("#").length - 1}`)
    .replace(/ ?#\d+/g, "")
    .trim();
