/** @import { Game } from "../game.js" */
import { fill, html } from "../../app/dom.js";
import { COLOURS, capitalised, clock } from "../../words.js";

const REPLAY_AFTER_MILLISECONDS = 5000;

/** The result, over the field, and then the whole replay. @param {Game} game */
export function ending(game) {
  const element = html("div.cover", { hidden: "" });
  return {
    element,
    show() {
      const { end } = game.state;
      if (!end || game.rounds.playing || !element.hidden) return;
      const replay = `replay${location.search}`;
      element.hidden = false;
      fill(
        element,
        html(
          `section.sheet.${end.winner === null ? "free" : COLOURS[end.winner]}`,
          { role: "alert" },
          html("small", {}, clock(game.film.until)),
          html("h2", {}, end.winner === null ? "A draw" : end.winner === game.side ? "Victory" : "Defeat"),
          html("p", {}, `${capitalised(end.why)}. The whole replay is about to open, without the fog.`),
          html("div.choices", {}, html("a.main", { href: replay }, "Open the replay now")),
        ),
      );
      setTimeout(() => location.assign(replay), REPLAY_AFTER_MILLISECONDS);
    },
  };
}
