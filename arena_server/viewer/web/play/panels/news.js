/** @import { Game } from "../game.js" */
import { changes, fill, html } from "../../app/dom.js";
import { capitalised, clock } from "../../words.js";
import { placeIn, withoutIds } from "../wording.js";

const BAD = /^(lost|attacked|the enemy)/;

/** What has happened, latest first. A click on a line looks at its place. @param {Game} game */
export function newsList(game) {
  const list = html("ol.news");
  const changed = changes();
  /** @param {[number, string]} line */
  const row = ([tick, text]) => {
    const place = placeIn(text);
    const parts = [html("time", {}, clock(tick)), html("span", {}, capitalised(withoutIds(text)))];
    const classes = `${BAD.test(text) ? ".bad" : ""}${tick === game.film.until ? ".fresh" : ""}`;
    const onclick = () => place && game.scene.lookAt(place);
    return html(
      `li${classes}`,
      {},
      place ? html("button.plain", { type: "button", onclick }, ...parts) : html("p", {}, ...parts),
    );
  };
  return {
    element: html("section.happened", {}, html("header", {}, html("h4", {}, "News")), list),
    show() {
      // A round's news would give away how it ends.
      if (game.rounds.playing || !changed(game.film.reels)) return;
      fill(list, ...game.state.news.toReversed().map(row));
    },
  };
}
