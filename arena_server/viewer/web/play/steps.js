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

/** @type {(...verbs: string[]) => (game: Game) => boolean} */
const used =
  (...verbs) =>
  (game) =>
    verbs.some((verb) => game.used.has(verb));
/** @type {(kind: string, count?: number) => (game: Game) => boolean} */
const has =
  (kind, count = 1) =>
  (game) =>
    !game.rounds.playing && game.state.own.filter((own) => own.kind === kind).length >= count;
/** @type {(text: string) => Step} */
const toTheEnd = (text) => ({ text, done: () => false, marks: "button.end" });

/** For each of the drills in arena_core/drills/lessons. @type {Step[][]} */
export const LESSON_STEPS = [
  [
    { ...SELECT, text: "You are blue. Drag a box round your four Stingers to select them, or press F." },
    {
      text: "Right-click a red Trooper to attack it. A right-click on the ground would only move them.",
      done: used("attack", "attack_move"),
    },
    END_ROUND,
    toTheEnd("Units keep their orders from round to round. Press Space again to play the last round."),
  ],
  [
    {
      text: "Click Fab plant in the menu on the right, and then click on the grid to place it.",
      done: (game) => game.state.sites.length || has("fab-plant")(game),
      marks: labelled("Build Fab plant"),
    },
    {
      text: "Press Space to end the round. The plant takes 10 seconds to build.",
      done: has("fab-plant"),
      marks: "button.end",
    },
    {
      text: "The plant makes Stingers. Click the little arrows on Stinger to keep making them. Point at anything in the menu to read about it.",
      done: used("produce"),
      marks: labelled("Repeat Stinger"),
    },
    { text: "Press Space until a Stinger has rolled out.", done: has("stinger"), marks: "button.end" },
    SELECT,
    {
      text: "Press A, and click the ground by the red Trooper. That is an attack-move: they fight all that they meet on the way.",
      done: used("attack", "attack_move"),
      marks: labelled("Attack"),
    },
    { ...KEEP_GOING, text: `${KEEP_GOING.text} When they stop, press K again.`, done: () => false },
  ],
  [
    {
      text: "Calldowns strike from the sky, after a warning. Click Hammer in the menu, and then click the red Mortars.",
      done: used("calldown"),
      marks: labelled("Call down Hammer"),
    },
    {
      text: "An Uplink pays whoever takes it. Select your Troopers, and right-click inside the ring in the middle.",
      done: used("move", "attack_move"),
    },
    toTheEnd(
      "Press Space to play each round. Meanwhile, try the camera: arrow keys or a right-drag pan, and the wheel zooms.",
    ),
  ],
];
