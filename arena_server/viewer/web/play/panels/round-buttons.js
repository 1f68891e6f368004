/** @import { Game } from "../game.js" */
import { html, write } from "../../app/dom.js";
import { icon } from "../../app/icons.js";
import { SPEEDS } from "../rounds.js";

/** Ending the round, keeping going, and how fast rounds play out. @param {Game} game */
export function roundButtons(game) {
  const { rounds } = game;
  const [label, bar, goingLabel] = [html("span"), html("i.progress"), html("span")];
  const onclick = () => {
    if (rounds.going) rounds.keepGoing(false);
    rounds.next();
  };
  const end = /** @type {HTMLButtonElement} */ (
    html("button.end", { type: "button", onclick }, bar, label, html("kbd", {}, "Space"))
  );
  const going = game.tooltip.attach(
    html(
      "button.going",
      { type: "button", onclick: () => rounds.keepGoing(!rounds.going) },
      icon("onward"),
      goingLabel,
      html("kbd", {}, "K"),
    ),
    () => [
      html(
        "p",
        {},
        "End round after round, until you press a key or something needs you: a fight, an intruder, a finished building or unspent scrap.",
      ),
    ],
  );
  const speeds = SPEEDS.map((speed) =>
    html(
      "button",
      {
        type: "button",
        title: speed ? `Play rounds out at ${speed}× speed` : "Skip the playing out of rounds",
        "aria-label": speed ? `${speed}×` : "Instant",
        onclick: () => rounds.setSpeed(speed),
      },
      speed ? `${speed}×` : icon("next"),
    ),
  );
  return {
    element: html(
      "div.rounds",
      {},
      html("div.pace", {}, going, html("div.choice", { role: "group", "aria-label": "Speed" }, ...speeds)),
      end,
    ),
    show() {
      const { playing, open, canEnd } = rounds;
      write(
        label,
        playing ? "Skip" : game.state.end ? "The battle is over" : open ? "End round" : "Waiting…",
      );
      end.disabled = !playing && !canEnd;
      end.classList.toggle("playing", playing);
      bar.style.width = playing
        ? `${100 - (100 * (game.film.until - rounds.tick)) / game.setup.round}%`
        : "0";
      write(goingLabel, rounds.going ? "Going… stop" : "Keep going");
      going.ariaPressed = String(rounds.going);
      for (const [index, speed] of SPEEDS.entries())
        speeds[index].ariaPressed = String(speed === rounds.speed);
    },
  };
}
