/** @import { Game } from "./game.js" */
import { TICKS_PER_SECOND } from "../words.js";
import { recall, remember } from "./memory.js";

/** 0 shows where a round ends, without playing it out. */
export const SPEEDS = [1, 2, 4, 0];

/** Ending rounds, and playing them out. */
export class Rounds {
  speed = SPEEDS.find((speed) => speed === recall("speed")) ?? 1;
  /** Rounds end by themselves, until something needs the player. */
  going = false;
  /** A line for the audience, sent with the round. */
  radio = "";
  /** The last round that this page ended, and when. */
  ended = -1;
  endedAt = performance.now();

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
    return open && this.ended < round;
  }

  /** What the one key does: it skips a round that is playing out, and ends one that is not. */
  next() {
    if (this.playing) this.skip();
    else this.end();
  }

  end(unattended = false) {
    if (!this.open) return;
    const { game, radio } = this;
    const { round } = game.state;
    Object.assign(this, { ended: round, endedAt: performance.now(), radio: "" });
    game.connection.send("end", { round, radio, unattended });
    if (round) game.used.add("end");
    game.status.say("");
    game.setAim(null);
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
    if (on === this.going) return;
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
