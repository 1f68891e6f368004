/** @import { Film } from "../film/film.js" */
import { TICKS_PER_SECOND } from "../words.js";

export const SPEEDS = [0.5, 1, 2, 4, 8];

/** Where in the film the viewer is, and how fast that moves. */
export class Playhead {
  tick = 0;
  playing = false;
  speed = 1;
  /** A tick that was asked for, and that the film has yet to reach. @type {number | null} */
  awaited = null;

  /** @param {Film} film @param {() => void} onChange */
  constructor(film, onChange) {
    this.film = film;
    this.onChange = onChange;
  }

  get round() {
    return this.film.roundAt(this.tick);
  }

  /** It has shown all that has been played. */
  get atEdge() {
    return this.film.status.caughtUp && this.tick >= this.film.until;
  }

  get atEnd() {
    return this.film.complete && this.atEdge;
  }

  /** It is playing the latest rounds, and will go on with those that follow. */
  get keepingUp() {
    const { tick, round, end } = this.film.header;
    return this.playing && !end && tick - (this.awaited ?? this.tick) <= 2 * round;
  }

  /** Time passes for it. */
  get running() {
    return this.playing && this.awaited === null && this.tick < this.film.until;
  }

  /** @param {number} tick */
  seek(tick) {
    const wanted = Math.max(0, Math.min(tick, this.film.header.tick));
    this.awaited = wanted > this.film.until ? wanted : null;
    if (this.awaited === null) this.tick = wanted;
    this.onChange();
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.playing = false;
    this.seek(tick);
  }

  /** @param {number} seconds */
  jump(seconds) {
    this.seek((this.awaited ?? this.tick) + seconds * TICKS_PER_SECOND);
  }

  /** Stops at the start of the next round, or of the last one to have started. @param {1 | -1} step */
  stepRound(step) {
    const rounds = (this.awaited ?? this.tick) / this.film.header.round;
    this.stopAt((step > 0 ? Math.floor(rounds) + 1 : Math.ceil(rounds) - 1) * this.film.header.round);
  }

  /** @param {boolean} playing */
  play(playing) {
    if (playing && this.atEnd) this.tick = 0;
    this.playing = playing;
    this.onChange();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.onChange();
  }

  /** @param {1 | -1} step */
  shiftSpeed(step) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + step] ?? this.speed);
  }

  /** @param {number} seconds of the wall clock */
  advance(seconds) {
    // A replay that diverges may end before the record does.
    if (this.awaited !== null && (this.awaited <= this.film.until || this.film.status.caughtUp)) {
      [this.tick, this.awaited] = [Math.min(this.awaited, this.film.until), null];
    } else if (this.running)
      this.tick = Math.min(this.film.until, this.tick + seconds * this.speed * TICKS_PER_SECOND);
  }
}
