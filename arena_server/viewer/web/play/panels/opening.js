/** @import { Game } from "../game.js" */
import { html } from "../../app/dom.js";
import { title } from "../../words.js";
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

/** Round 0, over the field: the goal, and the openers to pick from. @param {Game} game */
export function opening(game) {
  const names = Object.keys(game.setup.openers);
  const choices = names.length
    ? names.map((name) => openerCard(game, name))
    : [html("button.main", { type: "button", onclick: () => game.rounds.end() }, "Start")];
  const seconds = game.setup.round / 10;
  const element = html(
    "div.cover",
    {},
    html(
      "section.sheet",
      {},
      html("small", {}, "Destroy the enemy's HQ"),
      html("h2", {}, names.length ? "Pick your opener" : "Ready?"),
      html(
        "p",
        {},
        `Time stands still while you give orders. When you end a round, ${seconds} seconds play out.`,
      ),
      html("div.choices", {}, ...choices),
    ),
  );
  return {
    element,
    show() {
      element.hidden = game.state.round > 0 || !game.rounds.open;
    },
  };
}
