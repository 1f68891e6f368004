// Orders that wait for a click on the field.
/** @import { Point } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Target } from "./pointer.js" */
/** @import { GivenOrder, Tile } from "./protocol.js" */
import { clamp } from "../scene/maths.js";
import { title } from "../words.js";

/**
 * @typedef {object} Aim
 * @property {string} name the verb, building or calldown
 * @property {string} prompt
 * @property {string} [without] what it does with no target, if it can do without
 * @property {(target: Target | null) => GivenOrder[]} orders
 * @property {number} [radius] of a calldown
 * @property {Map<string, string>} [plots] for a building, what rules out each spot in reach, by `x,y`
 * @property {() => void} [update] called when the side's state has changed
 */

/** The top-left tile of a building whose middle is near a point. @type {(game: Game, size: number, point: Point) => Tile} */
export function cornerOf(game, size, { x, y }) {
  const { width, height } = game.setup.battlefield;
  return [
    clamp(Math.round(x - size / 2), 0, width - size),
    clamp(Math.round(y - size / 2), 0, height - size),
  ];
}

/** @param {Game} game @param {string} name @returns {Aim} */
export function buildingAim(game, name) {
  const { size } = game.kind(name);
  /** @type {Aim} */
  const aim = {
    name,
    prompt: `Click on the grid to place the ${title(name)}`,
    without: "Choose for me",
    orders: (target) => [{ build: name, ...(target && { at: cornerOf(game, size, target.point) }) }],
    plots: new Map(),
    async update() {
      /** @type {{plots: [number, number, string][]}} */
      const { plots } = await game.connection.send("plots", { kind: name });
      aim.plots = new Map(plots.map(([x, y, obstacle]) => [`${x},${y}`, obstacle]));
      game.redraw();
    },
  };
  return aim;
}

/** @param {Game} game @param {string} name @returns {Aim} */
export const calldownAim = (game, name) => ({
  name,
  prompt: `Click where the ${title(name)} should land`,
  radius: Math.max(1.2, game.setup.calldowns[name].radius),
  orders: (target) => [{ calldown: name, at: target?.tile }],
});

/** Gives the aimed order. If that is refused the aim stays, for another try. @param {Game} game @param {Target | null} target */
export async function fire(game, target, again = false) {
  const { aim } = game;
  if (!aim || (!target && !aim.without)) return;
  const orders = aim.orders(target);
  if (!orders.length) return;
  if (!again) game.setAim(null);
  const { keys } = game.selection;
  const accepted = await game.give(...orders);
  if (!accepted && target && !game.aim && game.rounds.open && keys === game.selection.keys) game.setAim(aim);
}
