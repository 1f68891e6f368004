// What the tooltips say. All of it comes from the battle's own rules.
/** @import { Child } from "../app/dom.js" */
/** @import { Kind } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Target } from "./pointer.js" */
/** @import { Facts } from "./protocol.js" */
import { html } from "../app/dom.js";
import { distance } from "../scene/maths.js";
import { capitalised, title, whole } from "../words.js";
import { ordersByDefault } from "./commands.js";
import { VERBS, verbOf } from "./wording.js";

/** @type {Record<string, string>} */
const HEADINGS = { hp: "Health", seconds: "Seconds to make", does: "", effect: "", cost: "" };
/** The briefing's short phrases, spelt out for someone who has not read the rest of it. @type {[RegExp, string][]} */
const PHRASES = [
  [/^mines$/, "mines ore, and brings it home as scrap"],
  [/^drop-off$/, "harvesters unload here"],
  [/^(\S+) dps (\S+) at /, "$1 $2 damage a second at "],
  [/^(within \S+ tiles, \d+) to /, "$1 damage to "],
  [/ground\+air/, "ground and air"],
];

/** @param {Facts} facts */
function factList(facts) {
  const rows = Object.entries(facts).flatMap(([heading, value]) => {
    const name = HEADINGS[heading] ?? capitalised(heading);
    return name && value !== "-" ? [html("dt", {}, name), html("dd", {}, value)] : [];
  });
  return html("dl", {}, ...rows);
}

/** What a kind can hit, and the armours that it does most and least against. @param {Game} game @param {Kind} kind */
export function roleOf(game, kind) {
  const targets = new Set(kind.weapons.flatMap((weapon) => weapon.hits));
  if (!targets.size) return "";
  const hits = targets.size > 1 ? "ground and air" : `${[...targets][0]} only`;
  const against = kind.weapons.length === 1 ? Object.entries(game.setup.damage[kind.weapons[0].damage]) : [];
  /** @type {(words: string, test: (percent: number) => boolean) => string} */
  const list = (words, test) => {
    const armours = against.filter(
      ([armour, percent]) => test(percent) && (armour !== "structure" || targets.has("ground")),
    );
    return armours.length
      ? ` ${words} ${armours.map(([armour, percent]) => `${armour} (${percent}%)`).join(", ")}.`
      : "";
  };
  return `Hits ${hits}.${list("Strong against", (percent) => percent > 100)}${list("Weak against", (percent) => percent < 75)}`;
}

/** @param {string} words */
const spelt = (words) => PHRASES.reduce((text, [short, long]) => text.replace(short, long), words);

/** @param {string} words */
const sentences = (words) =>
  words.split("; ").flatMap((part) => (part ? html("p", {}, `${capitalised(spelt(part))}.`) : []));

/** @param {Game} game @param {Kind} kind @returns {Child[]} */
export function kindTip(game, kind) {
  const { facts, makes } = game.setup.kinds[kind.name];
  const price = game.state.menu[kind.name]?.price;
  const role = roleOf(game, kind);
  const unlocked = Object.entries(game.setup.kinds).flatMap(([name, { needs }]) =>
    needs.includes(kind.name) ? title(name) : [],
  );
  return [
    html("h3", {}, title(kind.name), price !== undefined && html("span", {}, `${whole(price)} scrap`)),
    role && html("p.role", {}, role),
    ...sentences(
      (facts.does ?? "")
        .replace("makes units", `makes ${makes.map(title).join(", ")}`)
        .replace("what needs it", unlocked.join(", ") || "nothing"),
    ),
    factList(facts),
  ];
}

/** @param {Game} game @param {string} name @returns {Child[]} */
export function calldownTip(game, name) {
  const { facts } = game.setup.calldowns[name];
  return [html("h3", {}, title(name)), ...sentences(facts.effect), factList(facts)];
}

/** What is under the pointer, and what a right-click there would do. @param {Game} game @param {Target} target @returns {Child[]} */
export function fieldTip(game, target) {
  const about = aboutTarget(game, target);
  const [order] = about.length && !game.aim ? ordersByDefault(target, game) : [];
  return order ? [...about, html("p.how", {}, `Right-click: ${VERBS[verbOf(order)].toLowerCase()}`)] : about;
}

/** @param {Game} game @param {Target} target @returns {Child[]} */
function aboutTarget(game, { thing, point, ore }) {
  const { moment, setup, state, side } = game;
  if (thing) {
    const health = thing.remembered ? "as last seen" : `${Math.round(thing.health * 100)}%`;
    const role = roleOf(game, thing.kind);
    const name = `${thing.side === side ? "" : "Enemy "}${title(thing.kind.name)}`;
    const tile = [thing.x, thing.y].map((centre) => Math.floor(centre - (thing.kind.size - 1) / 2 + 0.01));
    const where = html("p.how", {}, `${capitalised(thing.kind.armour)} armour · #${thing.id} at ${tile}`);
    return [html("h3", {}, name, html("span", {}, health)), role && html("p", {}, role), where];
  }
  const uplink =
    moment.uplinks[setup.battlefield.uplinks.findIndex((centre) => distance(centre, point) < 1.8)];
  if (uplink) {
    const owner = uplink.owner === null ? "free" : uplink.owner === side ? "yours" : "theirs";
    return [
      html("h3", {}, "Uplink", html("span", {}, owner)),
      html("p", {}, "Stand armed units in its ring to take it. It pays scrap and meter."),
    ];
  }
  const drop = moment.drops.find((each) => distance(each, point) < 1.2);
  if (drop)
    return [
      html("h3", {}, "Supply drop", html("span", {}, drop.prize)),
      html("p", {}, "The first unit to reach it takes it."),
    ];
  if (!ore) return [];
  const [field] = state.fields.toSorted((a, b) => distance(a, point) - distance(b, point));
  return [
    html("h3", {}, "Ore field", html("span", {}, `${whole(field.left)} scrap`)),
    html("p", {}, "Harvesters mine it."),
  ];
}
