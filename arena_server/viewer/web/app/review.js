/** @import { Film } from "../film/film.js" */
/** @import { Review } from "../film/format.js" */
import { COLOURS } from "../words.js";
import { html } from "./dom.js";

/** @param {Review} review @param {(tick: number) => void} read */
function mistakes(review, read) {
  if (!review.mistakes.length)
    return html("p.quiet", {}, "No alternative that was tried did clearly better.");
  return html(
    "ol.mistakes",
    {},
    ...review.mistakes.map(({ tick, side, heading, text, facts }, index) =>
      html(
        `li.${COLOURS[side]}`,
        {},
        html(
          "button.plain",
          { type: "button", title: "Go to this round", onclick: () => read(tick) },
          `${index + 1}. ${heading}`,
        ),
        html("p", {}, text),
        ...facts.map(([label, fact]) => html("p.fact", {}, html("b", {}, `${label}: `), fact)),
      ),
    ),
  );
}

/** @param {Review} review */
function habits(review) {
  return html(
    "table.habits",
    {},
    html(
      "tr",
      {},
      html("td"),
      html("th.blue", {}, "Blue"),
      html("th.red", {}, "Red"),
      html("th", {}, "Normal commander"),
    ),
    ...review.habits.map(([label, ...figures]) =>
      html("tr", {}, html("th", {}, label), ...figures.map((figure) => html("td", {}, figure))),
    ),
  );
}

/** Why the battle was lost, or how to find out. @param {Film} film @param {(tick: number) => void} read */
export function reviewSection({ review, header, chance, status }, read) {
  if (!header.end || !chance.length) return null;
  if (!review && status.reviewing)
    return html(
      "p.quiet",
      {},
      "The review of each side's worst mistakes is being worked out, which takes a few minutes. ",
      html("button", { type: "button", onclick: () => location.reload() }, "Look again"),
    );
  if (!review)
    return html(
      "p.quiet",
      {},
      "For each side's worst mistakes and its habits, run ",
      html("code", {}, "llm battledrones review"),
      " on this battle's record, and then open it again.",
    );
  return html(
    "div.review",
    {},
    html("section", {}, html("h4", {}, "Review"), html("p.why", {}, review.verdict), mistakes(review, read)),
    html("section", {}, html("h4", {}, "Habits"), habits(review)),
  );
}
