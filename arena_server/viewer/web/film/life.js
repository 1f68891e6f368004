/** @import { Kind, Point, Side, Thing } from "../types.js" */
import { TICKS_PER_SECOND } from "../words.js";
import { Track } from "./track.js";

const FLYING = 1;
const ANCHORED = 2;
const STUNNED = 4;
const MINING = 8;
const LADEN = 16;
const AIM_HOLDS = 30;
const AIM_SWINGS = 3;

/** @param {number} key @returns {Side} */
const sideOf = (key) => (key % 2 ? 1 : 0);

/** Part of the way from one angle to another, the short way round. @type {(a: number, b: number, share: number) => number} */
const swing = (a, b, share) => a + Math.atan2(Math.sin(b - a), Math.cos(b - a)) * Math.min(1, share);

/** One thing's stay on the field. A passenger that steps out again starts another. */
export class Life {
  until = Infinity;
  /** @type {Track<{x: number, y: number, heading: number}>} */
  path = new Track();
  /** @type {Track<[health: number, rank: number, flags: number]>} */
  states = new Track();
  /** @type {Track<string>} */
  doing = new Track();
  /** The ticks at which the enemy gained and lost sight of it. @type {Track<boolean>} */
  seen = new Track();
  /** @type {Track<Life>} */
  targets = new Track();

  /** @param {number} tick @param {number} key @param {number} id @param {Kind} kind @param {Point} place @param {Side} [frame] */
  constructor(tick, key, id, kind, place, frame = 0) {
    this.since = tick;
    this.key = key;
    this.id = id;
    this.kind = kind;
    this.side = sideOf(key);
    this.path.add(tick, { ...place, heading: -Math.PI / 4 + (this.side ^ frame) * Math.PI });
  }

  /** It reaches `place` at `tick`, having set off at most `stride` ticks before. @param {number} tick @param {Point} place @param {number} stride */
  arrive(tick, place, stride) {
    const last = this.path.values[this.path.values.length - 1];
    if (this.path.ticks[this.path.ticks.length - 1] < tick - stride) this.path.add(tick - stride, last);
    const [dx, dy] = [place.x - last.x, place.y - last.y];
    // A nudge from a neighbour should not spin it round.
    const heading = Math.hypot(dx, dy) > 0.12 ? Math.atan2(dy, dx) : last.heading;
    this.path.add(tick, { ...place, heading });
  }

  /** @param {number} tick */
  placeAt(tick) {
    const index = Math.max(0, this.path.indexAt(tick));
    const from = this.path.values[index];
    const to = this.path.values[index + 1];
    if (!to || to === from) return { ...from, moving: false };
    const share =
      Math.max(0, tick - this.path.ticks[index]) / (this.path.ticks[index + 1] - this.path.ticks[index]);
    return {
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      heading: swing(from.heading, to.heading, share * 1.5),
      moving: to.x !== from.x || to.y !== from.y,
    };
  }

  /** @param {number} tick */
  flyingAt(tick) {
    return ((this.states.at(tick)?.[2] ?? 0) & FLYING) > 0;
  }

  /** @param {Side | null} eyes @param {number} tick */
  shownTo(eyes, tick) {
    return eyes === null || eyes === this.side || this.seen.at(tick) === true;
  }

  /** @param {number} tick @returns {Thing} */
  at(tick) {
    const place = this.placeAt(tick);
    const [health, rank, flags] = this.states.at(tick) ?? [100, 0, 0];
    return {
      ...place,
      key: this.key,
      id: this.id,
      side: this.side,
      kind: this.kind,
      health: health / 100,
      rank,
      aim: this.#aimAt(tick, place),
      age: this.since ? (tick - this.since) / TICKS_PER_SECOND : 1e6,
      flying: (flags & FLYING) > 0,
      anchored: (flags & ANCHORED) > 0,
      stunned: (flags & STUNNED) > 0,
      mining: (flags & MINING) > 0,
      laden: (flags & LADEN) > 0,
      remembered: false,
    };
  }

  /** The film knows the next shot, so a turret has swung round by the time it fires. @param {number} tick @param {Point & {heading: number}} place */
  #aimAt(tick, place) {
    /** @param {Life} target */
    const toward = (target) => {
      const { x, y } = target.placeAt(tick);
      return Math.atan2(y - place.y, x - place.x);
    };
    const { ticks, values } = this.targets;
    const last = this.targets.indexAt(tick);
    let aim = place.heading;
    if (last >= 0)
      aim = swing(toward(values[last]), aim, Math.max(0, tick - ticks[last] - AIM_HOLDS) / AIM_SWINGS);
    const soon = 1 - (ticks[last + 1] - tick) / AIM_SWINGS;
    return soon > 0 ? swing(aim, toward(values[last + 1]), soon) : aim;
  }
}
