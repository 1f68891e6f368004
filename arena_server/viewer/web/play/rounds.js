/** @import { Game } from "./game.js" */
import { TICKS_PER_SECOND } from "../words.js";
import { recall, remember } from "./memory.js";

/** 0 shows where a round ends, without playing it out. */
export const SPEEDS = [1, 2, 4, 0];
/** A press this soon after a round has played out was meant to skip it, not to end the next. */
const LATE_SKIP_MILLISECONDS = 250;

/** Ending rounds, and playing them out. */
export class Rounds {
  speed = SPEEDS.find((speed) => speed === recall("speed")) ?? 1;
  /** Rounds end by themselves, until something needs the player. */
  going = false;
  /** A line for the audience, sent with the round. */
  radio = "";
  /** The last round that this page ended, and when. */
  #ended = { round: -1, radio: "", unattended: false };
  endedAt = performance.now();
  #playedOutAt = -Infinity;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.tick = game.film.until;
  }

  get playing() {
    return this.tick < this.game.film.until;
  }

  /** Orders can be given, even while the round before is still playing out. */
  get open() {
    const { open, round } = this.game.state;
    return open && this.#ended.round < round;
  }

  /** The round cannot be ended before an opener is picked, or a stray key would pick one for good. */
  get canEnd() {
    const { state, setup } = this.game;
    const picked = state.orders.length > 0 || !Object.keys(setup.openers).length;
    return this.open && (state.round > 0 || picked);
  }

  /** What the one key does: it skips a round that is playing out, and ends one that is not. */
  next() {
    if (this.playing) this.skip();
    else if (this.canEnd && performance.now() - this.#playedOutAt > LATE_SKIP_MILLISECONDS) this.end();
  }

  end(unattended = false) {
    if (!this.open) return;
    const { game, radio } = this;
    const { round } = game.state;
    this.#ended = { round, radio, unattended };
    Object.assign(this, { endedAt: performance.now(), radio: "" });
    this.sendEnd();
    if (round) game.used.add("end");
    game.status.say("");
    game.setAim(null);
  }

  /** Also after a break, since a server may have stopped between hearing of the end and playing the round. */
  sendEnd() {
    const { game } = this;
    if (this.#ended.round !== game.state.round) return;
    game.connection.send("end", this.#ended).catch((error) => {
      this.#ended = { ...this.#ended, round: -1 };
      this.going = false;
      game.status.say(error.message);
    });
  }

  skip() {
    this.tick = this.game.film.until;
    this.game.redraw();
  }

  /** Plays the last round out again. */
  replay() {
    this.keepGoing(false);
    this.tick = this.#lastStart();
    this.game.redraw();
  }

  /** New reels have come. A page that has fallen behind plays only the last. */
  arrived() {
    this.tick = Math.max(this.tick, this.#lastStart());
  }

  /** @param {boolean} on */
  keepGoing(on) {
    if (on === this.going || (on && this.open && !this.canEnd)) return;
    this.going = on;
    this.game.used.add("keep going");
    if (on && !this.playing) this.end();
    this.game.refresh();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    remember("speed", speed);
    this.game.refresh();
  }

  /** Moves on by some seconds of wall time, and says whether the tick has changed. @param {number} elapsed */
  advance(elapsed) {
    const { film, state } = this.game;
    const before = this.tick;
    this.tick = Math.min(
      film.until,
      this.speed ? before + elapsed * this.speed * TICKS_PER_SECOND : Infinity,
    );
    if (this.speed && this.tick > before && !this.playing) this.#playedOutAt = performance.now();
    if (this.going && !this.playing) {
      if (state.end || (this.open && state.alerts.length)) this.going = false;
      else this.end(true);
    }
    return this.tick !== before;
  }

  #lastStart() {
    const { film, setup } = this.game;
    return Math.max(0, Math.ceil(film.until / setup.round - 1) * setup.round);
  }
}
