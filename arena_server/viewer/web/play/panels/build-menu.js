/** @import { Kind } from "../../types.js" */
/** @import { Game } from "../game.js" */
/** @import { GivenOrder } from "../protocol.js" */
import { changes, html, write } from "../../app/dom.js";
import { icon } from "../../app/icons.js";
import { capitalised, clock, title, whole } from "../../words.js";
import { buildingAim, calldownAim } from "../aims.js";
import { produces } from "../commands.js";
import { lesson } from "../lessons.js";
import { portrait } from "../portraits.js";
import { calldownTip, kindTip } from "../tips.js";
import { verbOf } from "../wording.js";

const BATCH = 5;

/** The one selected producer, if it makes this kind. @param {Game} game @param {string} name */
function producerOf(game, name) {
  const [own, ...more] = game.selection.own;
  return own && !more.length && produces(own, game) && game.setup.kinds[own.kind].makes.includes(name)
    ? { producer: own.id }
    : {};
}

/** This round's last order for a kind that passes a test. @type {(game: Game, name: string, test: (order: GivenOrder) => unknown) => string | undefined} */
const drafted = (game, name, test) =>
  game.state.orders.findLast(({ order }) => order[verbOf(order)] === name && test(order))?.name;

/** Takes one out of its queue. @param {Game} game @param {string} name */
export function cancel(game, name, producer = producerOf(game, name)) {
  const fresh = drafted(game, name, (order) => (order.produce || order.build) && !order.repeat);
  if (fresh) game.takeBack(fresh);
  else game.give({ cancel: name, ...producer });
}

/** @param {Game} game @param {string} name */
function toggleRepeat(game, name) {
  const fresh = drafted(game, name, (order) => order.repeat);
  if (fresh) game.takeBack(fresh);
  else if (game.state.repeats.includes(name)) game.give({ cancel: name, repeat: true });
  else game.give({ produce: name, repeat: true, ...producerOf(game, name) });
}

/** How many of a kind are queued, and the share done of the one that is furthest on. @param {Game} game @param {Kind} kind */
function progressOf({ state, setup }, { name, building }) {
  const queues = building
    ? [{ queue: state.sites.map((site) => site.kind), readyIn: state.sites[0]?.readyIn ?? null }]
    : state.own;
  const lefts = queues.flatMap(({ queue, readyIn }) =>
    queue[0] === name && readyIn !== null ? readyIn : [],
  );
  const count = queues.flatMap(({ queue }) => queue).filter((queued) => queued === name).length;
  return { count, done: Math.max(0, 1 - Math.min(...lefts) / setup.kinds[name].buildTicks) };
}

/** @param {Game} game @param {Kind} kind */
function kindTile(game, kind) {
  const { name, building } = kind;
  const [price, count, bar] = [html("b.price"), html("i.count"), html("i.progress")];
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const { why } = game.state.menu[name];
    if (building && why) game.status.say(why);
    else if (building) game.setAim(game.aim?.name === name ? null : buildingAim(game, name));
    else game.give({ produce: name, ...(event.shiftKey && { count: BATCH }), ...producerOf(game, name) });
  };
  /** @param {MouseEvent} event */
  const oncontextmenu = (event) => {
    event.preventDefault();
    cancel(game, name);
  };
  const main = html(
    "button.tile",
    { type: "button", "aria-label": `${building ? "Build" : "Make"} ${title(name)}`, onclick, oncontextmenu },
    portrait(kind, game.side),
    html("span", {}, title(name)),
    price,
    count,
    bar,
  );
  const repeat =
    !building && game.setup.orders.produce.includes("repeat")
      ? html(
          "button.repeat",
          { type: "button", "aria-label": `Repeat ${title(name)}`, onclick: () => toggleRepeat(game, name) },
          icon("repeat"),
        )
      : null;
  const how = building
    ? "Click, then click the field. Right-click cancels."
    : `Click for one, Shift-click for ${BATCH}. Right-click cancels.${repeat ? " The arrows keep making them, as scrap allows." : ""}`;
  const element = game.tooltip.attach(
    html("div.slot", {}, main, repeat),
    () => {
      const { price, why } = game.state.menu[name];
      const [heading, ...rest] = kindTip(game, kind);
      const hitch =
        why || (price > game.state.scrap && "If you order it, scrap is saved for it ahead of your repeats.");
      return [heading, hitch && html("p.why", {}, hitch), ...rest, html("p.how", {}, how)];
    },
    "left",
  );
  return {
    element,
    show() {
      const { price: scrap, why, locked } = game.state.menu[name];
      const queued = progressOf(game, kind);
      write(price, whole(scrap));
      const saved = game.state.savings.filter((each) => each === name).length;
      write(count, `${queued.count || ""}${saved ? `+${saved}` : ""}`);
      price.classList.toggle("short", scrap > game.state.scrap);
      bar.style.width = `${queued.done * 100}%`;
      main.classList.toggle("greyed", Boolean(why));
      main.classList.toggle("locked", locked);
      main.ariaDescription = why;
      main.ariaPressed = building ? String(game.aim?.name === name) : null;
      if (!repeat) return;
      const repeats = game.state.repeats.includes(name);
      repeat.ariaPressed = String(repeats);
      repeat.hidden = locked && !repeats;
    },
  };
}

/** @param {Game} game @param {string} name */
function calldownTile(game, name) {
  const price = html("b.price");
  const { meter } = game.setup.calldowns[name];
  const onclick = () => {
    const { why } = game.state.calldowns[name];
    if (why) game.status.say(why);
    else game.setAim(game.aim?.name === name ? null : calldownAim(game, name));
  };
  const main = html(
    "button.tile.calldown",
    { type: "button", "aria-label": `Call down ${title(name)}`, onclick },
    price,
    html("span", {}, title(name)),
  );
  const tip = () => {
    const { why } = game.state.calldowns[name];
    const [heading, ...rest] = calldownTip(game, name);
    return [heading, why && html("p.why", {}, why), ...rest];
  };
  return {
    element: game.tooltip.attach(html("div.slot", {}, main), tip, "left"),
    show() {
      const { from, why } = game.state.calldowns[name];
      write(price, from > game.film.until ? `at ${clock(from + 9)}` : why ? `${meter} meter` : "Ready");
      main.classList.toggle("greyed", Boolean(why));
      main.ariaPressed = String(game.aim?.name === name);
    },
  };
}

/** @param {Game} game */
function goalOf({ setup: { drill } }) {
  if (!drill) return [];
  const terms = lesson
    ? []
    : [html("h4", {}, "Points"), html("p", {}, capitalised(drill.points)), html("p.quiet", {}, drill.terms)];
  return [html("h4", {}, "Goal"), html("p.goal", {}, drill.goal), ...terms];
}

/** All that can be built, made and called down, with what stands in the way. @param {Game} game */
export function buildMenu(game) {
  const kinds = Object.keys(game.state.menu)
    .map((name) => game.kind(name))
    .filter((kind) => (kind.building ? "build" : "produce") in game.setup.orders);
  const calldowns = "calldown" in game.setup.orders ? Object.keys(game.setup.calldowns) : [];
  const sections = Object.entries({
    Buildings: kinds.filter((kind) => kind.building).map((kind) => kindTile(game, kind)),
    Units: kinds.filter((kind) => !kind.building).map((kind) => kindTile(game, kind)),
    Calldowns: calldowns.map((name) => calldownTile(game, name)),
  }).filter(([, tiles]) => tiles.length);
  const changed = changes();
  return {
    element: html(
      "div.menu",
      {},
      ...goalOf(game),
      ...sections.flatMap(([heading, tiles]) => [
        html("h4", {}, heading),
        html("div.tiles", {}, ...tiles.map((tile) => tile.element)),
      ]),
    ),
    show() {
      if (!changed(game.state.stamp, game.aim)) return;
      for (const [, tiles] of sections) for (const tile of tiles) tile.show();
      game.tooltip.update();
    },
  };
}
