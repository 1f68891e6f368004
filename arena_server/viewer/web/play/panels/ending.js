/** @import { Game } from "../game.js" */
import { fill, html } from "../../app/dom.js";
import { COLOURS, capitalised, clock } from "../../words.js";
import { battleAddress, LESSONS, lesson, lessonAddress } from "../lessons.js";

const REPLAY_AFTER_MILLISECONDS = 5000;
/** The score at which a lesson has been learnt. */
const PASS = 50;

/** @param {number} score */
function afterLesson(score) {
  const onward =
    lesson < LESSONS
      ? html("a.main", { href: lessonAddress(lesson + 1) }, "Next drill")
      : html("a.main", { href: battleAddress() }, "On to the battle");
  const again = html("a.main", { href: lessonAddress(lesson) }, "Try it again");
  (score < PASS ? onward : again).classList.add("other");
  return [
    html("small", {}, `Drill ${lesson} of ${LESSONS}`),
    html("h2", {}, score < PASS ? "Time is up" : "Well done"),
    html("p", {}, `You scored ${Math.round(score)} of 100.`),
    html("div.choices", {}, onward, again),
  ];
}

/** Leads on to the replay. @param {Game} game @param {number | null} winner @param {string} why */
function afterBattle({ state, side, film }, winner, why) {
  const replay = `replay${location.search}`;
  setTimeout(() => location.assign(replay), REPLAY_AFTER_MILLISECONDS);
  const verdict = winner === null ? "A draw" : winner === side ? "Victory" : "Defeat";
  return [
    html("small", {}, clock(film.until)),
    html("h2", {}, state.score === null ? verdict : "The drill is over"),
    html("p", {}, state.result ? `You scored ${state.result}.` : `${capitalised(why)}.`),
    html("p", {}, "The whole replay is about to open, without the fog."),
    html("div.choices", {}, html("a.main", { href: replay }, "Open the replay now")),
  ];
}

/** The result, over the field, and what comes next. @param {Game} game */
export function ending(game) {
  const element = html("div.cover", { hidden: "" });
  return {
    element,
    show() {
      const { end, score } = game.state;
      if (!end || game.rounds.playing || !element.hidden) return;
      const parts = lesson ? afterLesson(score ?? 0) : afterBattle(game, end.winner, end.why);
      fill(
        element,
        html(`section.sheet.${COLOURS[end.winner ?? game.side]}`, { role: "alert" }, ...parts),
      ).hidden = false;
    },
  };
}
