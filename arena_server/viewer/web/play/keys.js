/** @import { Game } from "./game.js" */
import { html } from "../app/dom.js";
import { fire } from "./aims.js";
import { COMMANDS, issue } from "./commands.js";

const PAN = 0.15;
const ZOOM = 1.25;
const TURN = Math.PI / 12;
/** @type {Record<string, string>} */
const NAMES = {
  " ": "Space",
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
  escape: "Esc",
  enter: "Enter",
};
const MOUSE = [
  ["Click, or drag", "Select. Shift adds, and a double click takes all of a kind"],
  ["Right-click", "Move, attack, harvest, board or rally, also on the minimap"],
  ["Right-drag", "Pan"],
  ["Wheel", "Zoom"],
];

/** @typedef {[keys: string[], meaning: string, act: (index: number) => void, repeats?: boolean]} Binding */

/** @param {Game} game @returns {Binding[]} */
function bindings(game) {
  const { rounds, selection, scene } = game;
  /** @param {number} index */
  const way = (index) => (index ? 1 : -1);
  return [
    [[" "], "End the round, or skip its playing out", () => rounds.next()],
    [["k"], "Keep going until something happens", () => rounds.keepGoing(true)],
    [["z"], "Take back the last order", () => game.undo()],
    [["v"], "See the last round again", () => rounds.replay()],
    [["f"], "Select the whole army; again, to look at it", () => selection.recall(selection.army())],
    [["i"], "Select idle harvesters", () => selection.recall(selection.idle())],
    [["enter"], "Let the game choose the place for an order", () => fire(game, null)],
    [["escape"], "Cancel, or select nothing", () => (game.aim ? game.setAim(null) : selection.set([]))],
    [
      ["arrowup", "arrowleft", "arrowdown", "arrowright"],
      "Pan",
      (key) => scene.pan([0, -PAN, 0, PAN][key], [-PAN, 0, PAN, 0][key]),
      true,
    ],
    [["q", "e"], "Turn", (key) => scene.turn(TURN * way(key)), true],
    [["-", "+"], "Zoom", (key) => scene.zoom(ZOOM ** way(key)), true],
    [["c"], "Look at your base", () => game.goHome()],
    [["o"], "The whole map", () => scene.overview()],
    [["?"], "These controls", () => showKeys(game)],
  ];
}

/** @param {Game} game */
export function showKeys(game) {
  /** @type {(keys: string[], meaning: string) => HTMLElement[]} */
  const row = (keys, meaning) => [
    html(
      "dt",
      {},
      ...keys.map((key) => html("kbd", {}, NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase()))),
    ),
    html("dd", {}, meaning),
  ];
  const selecting = [
    ...MOUSE.flatMap(([action, meaning]) => row([action], meaning)),
    ...row(["Ctrl or Shift", "1…9"], "Make a control group"),
    ...row(["1…9"], "Select it; again, to look at it"),
    ...COMMANDS.filter(({ verb }) => verb in game.setup.orders).flatMap(({ key, label }) =>
      row([key], label),
    ),
  ];
  const others = bindings(game).flatMap(([keys, meaning]) => row(keys, meaning));
  game.dialog.open(
    "Controls",
    html("div.two", {}, html("dl.keys", {}, ...selecting), html("dl.keys", {}, ...others)),
  );
}

/** @param {Game} game */
export function listenToKeys(game) {
  // A clicked button gives up the focus, so that Space goes on ending rounds; one reached with Tab keeps it.
  addEventListener("click", (event) => {
    if (event.detail && event.target instanceof Element) event.target.closest("button")?.blur();
  });
  addEventListener("keydown", (event) => {
    const { target } = event;
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (typing || event.altKey || game.dialog.element.open) return;
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    if ([" ", "enter"].includes(key) && target instanceof HTMLButtonElement) return;
    const digit = event.code.match(/^Digit([1-9])$/)?.[1];
    const held = event.ctrlKey || event.metaKey;
    if (held && !digit && key !== "z") return;
    if (game.rounds.going && !event.repeat) {
      game.rounds.keepGoing(false);
      if (key === " " || key === "k") return event.preventDefault();
    }
    const command = COMMANDS.find((each) => each.key === key);
    const binding = bindings(game).find(([keys]) => keys.includes(key));
    if (!digit && !command && !binding) return;
    event.preventDefault();
    if (event.repeat && !binding?.[3]) return;
    if (digit && (held || event.shiftKey)) game.selection.assign(digit);
    else if (digit) game.selection.recall(game.selection.group(digit));
    else if (command) issue(command, game);
    else binding?.[2](binding[0].indexOf(key));
  });
}
