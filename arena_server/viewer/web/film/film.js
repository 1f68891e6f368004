/** @import { Point, Side } from "../types.js" */
/** @import { Chance, Delivery, Forces, Funds, Header, Highlight, Losses, Memory, Reel, Review, Score, Turn } from "./format.js" */
import { Layer, turnOver } from "./layer.js";
import { Life } from "./life.js";
import { Track } from "./track.js";

/** @template {keyof Reel} Name @typedef {Reel[Name] extends (infer Row)[] ? Track<Row> : never} Rows */

/** The reels so far, sorted into tracks that can be read at any tick. */
export class Film {
  /** The last tick that can be shown. */
  until = 0;
  reels = 0;
  /** @type {Highlight[]} */
  chronicle = [];
  /** By side. @type {Losses[]} */
  losses = [];
  /** @type {Chance} */
  chance = [];
  /** @type {string | null} */
  uncalibrated = null;
  /** @type {Review | null} */
  review = null;
  /** @type {NonNullable<Delivery["refusals"]>} */
  refusals = [];
  /** By key, the number that the enemy calls a thing by. @type {Map<number, number>} */
  aliases = new Map();
  /** @type {Life[]} */
  lives = [];
  /** @type {Track<{tick: number, shooter: Life, victim: Life, damage: string}>} */
  shots = new Track();
  /** @type {Track<Life>} */
  deaths = new Track();
  /** @type {Rows<"shells">} */
  shells = new Track();
  /** @type {Rows<"blasts">} */
  blasts = new Track();
  /** @type {Rows<"strikes">} */
  strikes = new Track();
  /** @type {Rows<"drops">} */
  drops = new Track();
  /** @type {Rows<"uplinks">} */
  uplinks = new Track();
  /** @type {Track<Funds[]>} */
  funds = new Track();
  /** @type {Track<string[]>[]} */
  building = [new Track(), new Track()];
  /** @type {Track<Score>[]} */
  standings = [new Track(), new Track()];
  /** @type {Track<Memory[]>[]} */
  memories = [new Track(), new Track()];
  /** @type {Track<Forces>[]} */
  forces = [new Track(), new Track()];
  /** By side, and then by round in place of tick. @type {Track<Turn>[]} */
  turns = [new Track(), new Track()];
  /** Each key's latest life, and where its moves add up to in grains. @type {Map<number, {life: Life, x: number, y: number}>} */
  #latest = new Map();

  /** @param {Delivery} first */
  constructor(first) {
    this.header = /** @type {Header} */ (first.header);
    const { rows, terrain } = this.header.battlefield;
    const fields = Uint8Array.from(rows.join(""), (symbol) => (terrain[symbol].ore ? 255 : 0));
    this.sight = [0, 1].map(() => new Layer(new Uint8Array(fields.length)));
    this.ore = [0, 1, 2].map(() => new Layer(fields));
    this.status = first;
    this.add(first);
  }

  /** Nothing more will come. */
  get complete() {
    return this.status.caughtUp && this.header.end !== null;
  }

  /** @param {number} tick */
  roundAt(tick) {
    // The last tick of a battle belongs to the round that it ends.
    return Math.floor(Math.max(0, Math.min(tick, this.header.tick - 1)) / this.header.round) + 1;
  }

  /** @param {number} round */
  startOf(round) {
    return Math.max(0, round - 1) * this.header.round;
  }

  /** @param {number} x @param {number} y @returns {Point} */
  place(x, y) {
    return { x: x / this.header.grain, y: y / this.header.grain };
  }

  /** @param {Delivery} delivery */
  add(delivery) {
    this.status = { ...delivery, reels: [] };
    this.header = delivery.header ?? this.header;
    this.chronicle = delivery.chronicle ?? this.chronicle;
    this.losses = delivery.losses ?? this.losses;
    this.chance = delivery.chance ?? this.chance;
    this.uncalibrated = delivery.uncalibrated ?? this.uncalibrated;
    this.review = delivery.review ?? this.review;
    this.refusals = delivery.refusals ?? this.refusals;
    for (const reel of delivery.reels) {
      this.#addLives(reel);
      this.#addField(reel);
      this.until = reel.until;
      this.reels++;
    }
  }

  /** @param {Reel} reel */
  #addLives(reel) {
    const { stride, battlefield } = this.header;
    /** @param {number} key */
    const latest = (key) => /** @type {{life: Life, x: number, y: number}} */ (this.#latest.get(key));
    /** @type {[number, () => void][]} */
    const events = [];
    /** @type {<Row extends [number, ...unknown[]]>(rows: Row[], apply: (row: Row) => void) => void} */
    const each = (rows, apply) => {
      for (const row of rows) events.push([row[0], () => apply(row)]);
    };
    each(reel.born, ([tick, key, id, kind, x, y]) => {
      const life = new Life(tick, key, id, battlefield.kinds[kind], this.place(x, y), this.header.frame);
      this.#latest.set(key, { life, x, y });
      this.lives.push(life);
    });
    each(reel.moves, ([tick, ...steps]) => {
      for (let step = 0; step < steps.length; step += 3) {
        const mover = latest(steps[step]);
        mover.x += steps[step + 1];
        mover.y += steps[step + 2];
        mover.life.arrive(tick, this.place(mover.x, mover.y), stride);
      }
    });
    each(reel.states, ([tick, key, ...state]) => latest(key).life.states.add(tick, state));
    each(reel.doing, ([tick, key, text]) => latest(key).life.doing.add(tick, text));
    each(reel.seen, ([tick, ...keys]) => {
      for (const { life } of keys.map(latest)) life.seen.add(tick, !life.seen.at(tick));
    });
    each(reel.shots, ([tick, from, to, damage]) => {
      const [shooter, victim] = [latest(from).life, latest(to).life];
      shooter.targets.add(tick, victim);
      this.shots.add(tick, { tick, shooter, victim, damage });
    });
    each(reel.gone, ([tick, key, x, y, died]) => {
      const { life } = latest(key);
      life.arrive(tick, this.place(x, y), stride);
      life.until = tick;
      if (died) this.deaths.add(tick, life);
    });
    // A key can leave and come back within one reel, so its rows must meet the right life.
    for (const [, apply] of events.sort((a, b) => a[0] - b[0])) apply();
  }

  /** @param {Reel} reel */
  #addField(reel) {
    for (const [tick, side, ...runs] of reel.sight) this.sight[side].add(tick, turnOver(runs));
    for (const [tick, who, tile, level] of reel.ore) this.ore[who].add(tick, (ore) => ore.set([level], tile));
    for (const [tick, side, buildings] of reel.memories) this.memories[side].add(tick, buildings);
    for (const [tick, ...funds] of reel.funds) this.funds.add(tick, funds);
    for (const [tick, side, kinds] of reel.building) this.building[side].add(tick, kinds);
    for (const [tick, side, score] of reel.standings) this.standings[side].add(tick, score);
    for (const [tick, side, forces] of reel.forces) this.forces[side].add(tick, forces);
    for (const [, key, id] of reel.aliases) this.aliases.set(key, id);
    for (const [, turn] of reel.turns) this.turns[turn.side].add(turn.round, turn);
    for (const row of reel.shells) this.shells.add(row[0], row);
    for (const row of reel.blasts) this.blasts.add(row[0], row);
    for (const row of reel.strikes) this.strikes.add(row[0], row);
    for (const row of reel.drops) this.drops.add(row[0], row);
    for (const row of reel.uplinks) this.uplinks.add(row[0], row);
  }

  /** @param {number} tick @param {Side | null} [eyes] */
  livesAt(tick, eyes = null) {
    return this.lives.filter((life) => life.since <= tick && tick < life.until && life.shownTo(eyes, tick));
  }
}
