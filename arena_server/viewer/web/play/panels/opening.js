/** @import { Game } from "../game.js" */
import { fill, html } from "../../app/dom.js";
import { TICKS_PER_SECOND, title } from "../../words.js";
import { lessonAddress } from "../lessons.js";
import { recall, remember } from "../memory.js";
import { portrait } from "../portraits.js";
import { tally } from "../wording.js";

/** @param {Game} game @param {string} name */
function openerCard(game, name) {
  const { adds, scrap } = game.setup.openers[name];
  const onclick = async () => {
    if (await game.give({ opener: name })) game.rounds.end();
  };
  return html(
    "button.opener",
    { type: "button", "aria-label": `Open with ${title(name)}`, onclick },
    html("h3", {}, title(name)),
    ...tally(adds).map(([kind, count]) =>
      html(
        "p",
        {},
        portrait(game.kind(kind), game.side),
        count > 1 ? `${title(kind)} ×${count}` : title(kind),
      ),
    ),
    scrap !== 0 && html("b", {}, `${scrap > 0 ? "+" : "−"}${Math.abs(scrap)} scrap`),
  );
}

/** The offer of the lessons, to a player that this browser has not seen. @param {Game} game @param {() => void} decline */
const welcome = ({ setup }, decline) => [
  html("small", {}, "Battle Drones"),
  html("h2", {}, "Is this your first battle?"),
  html(
    "p",
    {},
    "Three short drills teach the controls in a few minutes. ",
    setup.clock ? "This battle has a clock, and may go on without you." : "This battle will wait for you.",
  ),
  html(
    "div.choices",
    {},
    html(
      "a.main",
      { href: lessonAddress(1), onclick: () => remember("welcomed", true) },
      "Learn the controls",
    ),
    html("button.main.other", { type: "button", onclick: decline }, "Go straight to the battle"),
  ),
];

/** Round 0, over the field: the goal, and the openers to pick from. @param {Game} game */
export function opening(game) {
  const names = Object.keys(game.setup.openers);
  const choices = names.length
    ? names.map((name) => openerCard(game, name))
    : [html("button.main", { type: "button", onclick: () => game.rounds.end() }, "Start")];
  const seconds = game.setup.round / TICKS_PER_SECOND;
  const sheet = html("section.sheet");
  const offerOpeners = () =>
    fill(
      sheet,
      html("small", {}, "Destroy the enemy's HQ"),
      html("h2", {}, names.length ? "Pick your opener" : "Ready?"),
      html(
        "p",
        {},
        `Time stands still while you give orders. When you end a round, ${seconds} seconds play out.`,
        game.setup.clock && ` A round that you have not ended closes after ${game.setup.clock} seconds.`,
      ),
      html("div.choices", {}, ...choices),
      html("a.aside", { href: lessonAddress(1) }, "Practise the controls first"),
    );
  const decline = () => {
    remember("welcomed", true);
    offerOpeners();
  };
  if (recall("welcomed")) offerOpeners();
  else fill(sheet, ...welcome(game, decline));
  const element = html("div.cover", {}, sheet);
  return {
    element,
    show() {
      element.hidden = game.state.round > 0 || !game.rounds.open;
    },
  };
}
