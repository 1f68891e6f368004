/** @import { Game } from "../game.js" */
/** @import { Delay } from "../protocol.js" */
import { changes, fill, html } from "../../app/dom.js";
import { COLOURS, capitalised, clock, TICKS_PER_SECOND } from "../../words.js";
import { fire } from "../aims.js";
import { placeIn, withoutIds } from "../wording.js";

const REFUSAL_MILLISECONDS = 6000;
/** A shorter wait is over before its notice could be read. */
const SHORT_WAIT_MILLISECONDS = 400;
const GOES_ON =
  "Nothing is lost: this page goes on when the battle is resumed, with the command in the host's terminal.";
/** @type {Record<Delay, string>} */
const DELAYS = {
  retrying: "The model's provider is not answering. Retrying…",
  cap: `Paused: the model has reached its cap. ${GOES_ON}`,
  paused: `The battle is paused. ${GOES_ON}`,
  stopped:
    "The server is not answering. Nothing is lost: this page goes on when it is back, or the battle is resumed.",
};

/** @typedef {[style: string, text: string, ...actions: [label: string, act: () => void][]]} Line */

/** What the page is waiting for. @param {Game} game @returns {Line[]} */
function waits({ state, connection, rounds, setup, side, heardAt }) {
  const delay = connection.trouble ?? state.delay;
  if (state.end) return [];
  if (delay) return [["warning", DELAYS[delay]]];
  const now = performance.now();
  if (rounds.open && state.secondsLeft !== null) {
    const left = Math.max(0, Math.ceil(state.secondsLeft - (now - heardAt) / 1000));
    return [["busy", `The round closes in ${left} s`]];
  }
  const waited = now - rounds.endedAt;
  if (rounds.open || rounds.playing || waited < SHORT_WAIT_MILLISECONDS) return [];
  const { name, kind } = setup.seats[1 - side];
  const who =
    kind === "human" ? `Waiting for ${name === "human" ? "the other player" : name}` : `${name} is thinking`;
  return [[`busy.${COLOURS[1 - side]}`, `${who}… ${clock((waited / 1000) * TICKS_PER_SECOND)}`]];
}

/** @param {Game} game @returns {Line[]} */
function prompts(game) {
  const { aim, state, rounds } = game;
  if (aim) {
    /** @type {[string, () => void][]} */
    const actions = [["Cancel (Esc)", () => game.setAim(null)]];
    if (aim.without) actions.unshift([`${aim.without} (Enter)`, () => fire(game, null)]);
    return [["prompt", aim.prompt, ...actions]];
  }
  if (rounds.playing || !rounds.open) return [];
  /** @type {Line[]} */
  const alerts = state.alerts.map((alert) => {
    const place = placeIn(alert);
    const text = capitalised(withoutIds(alert).replace(/ queued at( ×\d+)?$/, " queued"));
    return place ? ["alert", text, ["Look", () => game.scene.lookAt(place)]] : ["alert", text];
  });
  return state.heard ? [...alerts, ["heard", `Enemy radio: “${state.heard}”`]] : alerts;
}

/** The words over the field: a refusal, what a click will do, what needs the player, and who is awaited. @param {Game} game */
export function statusLines(game) {
  const element = html("div.status", { role: "status" });
  const changed = changes();
  let refusal = "";
  let [forgetting, ticking] = [0, 0];
  /** @param {string} text */
  function say(text) {
    refusal = text;
    clearTimeout(forgetting);
    if (text) forgetting = setTimeout(() => say(""), REFUSAL_MILLISECONDS);
    game.refresh();
  }
  /** @param {Line} line */
  const notice = ([style, text, ...actions]) =>
    html(
      `p.notice.${style}`,
      {},
      text,
      ...actions.map(([label, onclick]) => html("button", { type: "button", onclick }, label)),
    );
  return {
    element,
    say,
    show() {
      const { state, rounds } = game;
      /** @type {Line[]} */
      const lines = [...waits(game), ...prompts(game)];
      if (refusal) lines.push(["warning", refusal]);
      if (changed(...lines.map(([, text]) => text))) fill(element, ...lines.map(notice));
      clearTimeout(ticking);
      if (!state.end && (!rounds.open || state.secondsLeft !== null))
        ticking = setTimeout(() => game.refresh(), SHORT_WAIT_MILLISECONDS);
    },
  };
}
