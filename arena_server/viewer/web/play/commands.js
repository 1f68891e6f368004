// The orders for what is selected: those that have a button, and what a right-click means.
/** @import { IconName } from "../app/icons.js" */
/** @import { Game } from "./game.js" */
/** @import { Target } from "./pointer.js" */
/** @import { GivenOrder, Own } from "./protocol.js" */

/**
 * @typedef {object} Command
 * @property {string} verb
 * @property {string} label
 * @property {string} key
 * @property {IconName} icon
 * @property {string} help
 * @property {(own: Own, game: Game) => unknown} suits
 * @property {string} [prompt] what to click on, if it needs a target
 * @property {string} [without] what it does if it is given none
 * @property {(ids: number[], target: Target | null, game: Game) => GivenOrder[]} orders none if the target will not do
 */

/** @type {(own: Own, game: Game) => boolean} */
const mobile = (own, game) => !game.kind(own.kind).building && !own.anchored;

/** @type {(own: Own, game: Game) => boolean} */
export const produces = (own, game) =>
  game.setup.kinds[own.kind].makes.length > 0 && (game.kind(own.kind).building || own.anchored);

/** @param {Game} game */
const preferring = (game) => (game.prefer ? { prefer: [game.prefer] } : {});
/** @param {Target | null} target */
const at = (target) => (target ? { at: target.tile } : {});
/** @type {(target: Target | null, game: Game) => Own | undefined} */
const friendAt = (target, game) =>
  target?.thing?.side === game.side ? game.own.get(target.thing.id) : undefined;

/** @type {Command[]} */
export const COMMANDS = [
  {
    verb: "attack_move",
    label: "Attack",
    key: "a",
    icon: "attack",
    help: "Go to a place, fighting all that they meet on the way, or chase one enemy.",
    suits: (own, game) => !game.kind(own.kind).building && game.kind(own.kind).inArmy,
    prompt: "Click where to attack, on the field or the minimap",
    orders: (ids, target, game) =>
      target?.thing && target.thing.side !== game.side
        ? [{ attack: ids, target: target.thing.id }]
        : [{ attack_move: ids, to: target?.tile, ...preferring(game) }],
  },
  {
    verb: "move",
    label: "Move",
    key: "m",
    icon: "move",
    help: "Go to a place, ignoring enemies. A right-click on the ground does the same.",
    suits: mobile,
    prompt: "Click where to move",
    orders: (ids, target) => [{ move: ids, to: target?.tile }],
  },
  {
    verb: "hold",
    label: "Hold",
    key: "h",
    icon: "army",
    help: "Fight from where they stand, and never chase.",
    suits: (own, game) => mobile(own, game) && game.kind(own.kind).inArmy,
    orders: (ids, _, game) => [{ hold: ids, ...preferring(game) }],
  },
  {
    verb: "stop",
    label: "Stop",
    key: "s",
    icon: "stop",
    help: "Drop their order. Idle units still defend themselves.",
    suits: mobile,
    orders: (ids) => [{ stop: ids }],
  },
  {
    verb: "harvest",
    label: "Harvest",
    key: "g",
    icon: "scrap",
    help: "Mine a field. A right-click on a field does the same.",
    suits: (own, game) => game.kind(own.kind).mines,
    prompt: "Click a field to mine",
    without: "The handiest field",
    orders: (ids, target) => [{ harvest: ids, ...at(target) }],
  },
  {
    verb: "board",
    label: "Board",
    key: "b",
    icon: "board",
    help: "Get into a carrier, which comes to fetch them. A right-click on it does the same.",
    suits: (own, game) =>
      game.kind(own.kind).moves === "foot" && game.state.own.some(({ kind }) => game.kind(kind).carries),
    prompt: "Click the carrier to board",
    orders: (ids, target, game) =>
      friendAt(target, game) ? [{ board: ids, condor: target?.thing?.id }] : [],
  },
  {
    verb: "lift",
    label: "Lift",
    key: "l",
    icon: "lift",
    help: "Empty carriers together lift a unit that is too big to board. A right-click on it does the same.",
    suits: (own, game) =>
      game.kind(own.kind).carries &&
      own.order !== "lift" &&
      game.state.own.some(({ kind }) => game.setup.kinds[kind].liftedBy),
    prompt: "Click the unit to lift",
    orders: (ids, target, game) =>
      friendAt(target, game) ? [{ lift: ids, goliath: target?.thing?.id }] : [],
  },
  {
    verb: "unload",
    label: "Unload",
    key: "u",
    icon: "unload",
    help: "Fly to a place, and set down passengers or a load.",
    suits: (own) => own.cargo.length || own.lifters.length || own.order === "lift",
    prompt: "Click where to unload",
    without: "On the nearest land",
    orders: (ids, target) => [{ unload: ids, ...at(target) }],
  },
  {
    verb: "anchor",
    label: "Anchor",
    key: "n",
    icon: "anchor",
    help: "Become a base, which earns scrap, makes units and lets you build near it.",
    suits: (own, game) => game.setup.kinds[own.kind].anchors && !own.anchored,
    prompt: "Click where to anchor",
    without: "Where it stands",
    orders: (ids, target) => [{ anchor: ids, ...at(target) }],
  },
  {
    verb: "pack_up",
    label: "Pack up",
    key: "p",
    icon: "board",
    help: "Stop being a base, and be able to move again. Its queue is refunded.",
    suits: (own) => own.anchored || own.order === "anchor",
    orders: (ids) => [{ pack_up: ids }],
  },
  {
    verb: "rally",
    label: "Rally",
    key: "r",
    icon: "flag",
    help: "Choose where its new units go. A right-click on the ground does the same.",
    suits: produces,
    prompt: "Click where new units should go",
    orders: (ids, target) => [{ rally: ids, to: target?.tile }],
  },
  {
    verb: "sell",
    label: "Sell",
    key: "x",
    icon: "scrap",
    help: "Take the building down, for part of its cost.",
    suits: (own, game) => game.setup.kinds[own.kind].buildable,
    orders: (ids) => ids.slice(0, 10).map((id) => ({ sell: id })),
  },
];

/** The selected things that a command is for. @type {(command: Command, game: Game) => number[]} */
export const idsFor = (command, game) =>
  command.verb in game.setup.orders
    ? game.selection.own.filter((own) => command.suits(own, game)).map((own) => own.id)
    : [];

/** @param {Command} command @param {Game} game */
export function issue(command, game) {
  const ids = idsFor(command, game);
  if (!ids.length) return;
  const { prompt, verb, without } = command;
  if (!prompt) return game.give(...command.orders(ids, null, game));
  /** @param {Target | null} target */
  const orders = (target) => command.orders(idsFor(command, game), target, game);
  game.setAim({ name: verb, prompt, without, orders });
}

/** What a right-click would order. @param {Target} target @param {Game} game @returns {GivenOrder[]} */
export function ordersByDefault(target, game) {
  const { thing, tile, ore } = target;
  const friend = friendAt(target, game);
  let left = game.selection.own.filter((own) => own !== friend);
  /** @type {GivenOrder[]} */
  const orders = [];
  /** @type {(verb: string, keys: object, test: (own: Own) => unknown) => void} */
  const send = (verb, keys, test) => {
    const ids = left.filter(test).map((own) => own.id);
    left = left.filter((own) => !ids.includes(own.id));
    if (ids.length && verb in game.setup.orders) orders.push({ [verb]: ids, ...keys });
  };
  /** @param {Own} own */
  const kindOf = (own) => game.kind(own.kind);
  if (thing && thing.side !== game.side) {
    send("attack", { target: thing.id }, (own) => kindOf(own).inArmy);
  } else if (friend && kindOf(friend).carries) {
    send("board", { condor: friend.id }, (own) => kindOf(own).moves === "foot");
  } else if (friend && game.setup.kinds[friend.kind].liftedBy) {
    send("lift", { goliath: friend.id }, (own) => kindOf(own).carries && own.order !== "lift");
  } else if (ore) {
    send("harvest", { at: tile }, (own) => kindOf(own).mines);
  }
  send("move", { to: tile }, (own) => mobile(own, game));
  if (!orders.length) send("rally", { to: tile }, (own) => produces(own, game));
  return orders;
}
