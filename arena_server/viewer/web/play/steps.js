// What the coach says, step by step. It teaches the controls, and leaves the strategy to the player.
/** @import { Game } from "./game.js" */
import { title } from "../words.js";

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {(game: Game) => unknown} done
 * @property {string} [marks] a selector for the control that it is about
 */

/** @param {string} label */
const labelled = (label) => `[aria-label="${CSS.escape(label)}"]`;

/** @type {Step} */
const END_ROUND = {
  text: "Your orders are listed on the left, where you can take them back. Press Space to end the round and see it play out.",
  done: (game) => game.used.has("end"),
  marks: "button.end",
};

/** @type {Step} */
const SELECT = {
  text: "Select your fighting units: drag a box round them, or press F.",
  done: (game) =>
    game.selection.own.some((own) => game.kind(own.kind).inArmy) || game.used.has("attack_move"),
  marks: labelled("Select army"),
};

/** @type {Step} */
const KEEP_GOING = {
  text: "Press K to keep going. Rounds then run on until something needs you, or you press a key.",
  done: (game) => game.used.has("keep going"),
  marks: "button.going",
};

/** The steps for a whole battle. @param {Game} game @returns {Step[]} */
export function battleSteps(game) {
  const available = Object.entries(game.state.menu).flatMap(([name, { locked }]) =>
    locked ? [] : game.kind(name),
  );
  const miner = available.find((kind) => kind.mines);
  const fighter = available.find(
    (kind) => kind.inArmy && kind.weapons.some(({ hits }) => hits.includes("ground")),
  );
  const steps = [
    miner && {
      text: `${title(miner.name)}s earn your scrap, and go to work by themselves. Click ${title(miner.name)} in the menu to make another.`,
      done: () => game.used.has("produce"),
      marks: labelled(`Make ${title(miner.name)}`),
    },
    END_ROUND,
    fighter &&
      game.setup.orders.produce.includes("repeat") && {
        text: `Click the little arrows on ${title(fighter.name)} to keep making them, as scrap allows.`,
        done: () => game.state.repeats.length,
        marks: labelled(`Repeat ${title(fighter.name)}`),
      },
    SELECT,
    {
      text: "Press A and click a place, on the field or the minimap. They fight their way there. The white dots are Uplinks, which pay whoever holds them.",
      done: () => game.used.has("attack_move") || game.used.has("attack"),
      marks: labelled("Attack"),
    },
    KEEP_GOING,
  ];
  return steps.flatMap((step) => step || []);
}
