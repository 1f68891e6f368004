import { clamp, distance, mix } from "./maths.js";

/** @import { Battlefield, Moment, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {Point & {weight: number}} Interest */

/** What happens within this many tiles is one piece of action. */
const REACH = 9;
/** How much better another piece must be to take the camera away. */
const LOYALTY = 1.7;
/** Seconds spent on each side while nothing is happening. */
const VISIT = 15;
const LAG = 0.55;
/** The side of a square as large as a laptop's stage, in pixels. */
const ROOMY = 680;

/** @type {(moment: Moment) => Interest[]} */
function interestsOf({ things, shots, deaths, strikes, blasts, seconds, eyes }) {
  const visited = eyes ?? Math.floor(seconds / VISIT) % 2;
  const armed = things.filter((thing) => thing.kind.weapons.length > 0 && !thing.kind.building);
  /** @type {(point: Point, weight: number) => Interest} */
  const weigh = ({ x, y }, weight) => ({ x, y, weight });
  const foes = [1, 0].map((side) => things.filter((thing) => thing.side === side && !thing.remembered));
  return [
    ...things
      .filter((thing) => thing.side === visited && thing.kind.building)
      .map((thing) => weigh(thing, thing.kind.vital ? 0.5 : 0.08)),
    ...armed.map((unit) => {
      const engaged = foes[unit.side].some((foe) => distance(unit, foe) < REACH);
      const marching = (unit.moving ? 0.25 : 0.05) * (unit.side === visited ? 1 : 0.3);
      return weigh(unit, (engaged ? 2.5 : marching) * Math.sqrt(unit.kind.cost / 150));
    }),
    ...shots.filter((shot) => shot.damage !== "repair").map((shot) => weigh(shot.to, 1.5)),
    ...deaths.map((death) => weigh(death, Math.max(0, 1 - death.age / 5) * (death.kind.vital ? 200 : 5))),
    ...strikes.map((strike) => weigh(strike, 30 * strike.progress ** 2)),
    ...blasts.map((blast) => weigh(blast, blast.cause === "splash" ? 1 : 30)),
  ].filter((interest) => interest.weight > 0);
}

/**
 * The centre, spread and worth of what is going on around a point.
 * @type {(interests: Interest[], around: Point) => Interest & {spread: number}}
 */
function gather(interests, around) {
  const sum = { x: 0, y: 0, weight: 0, square: 0 };
  for (const interest of interests) {
    const weight = interest.weight * clamp(2.5 - (2 * distance(interest, around)) / REACH);
    sum.x += interest.x * weight;
    sum.y += interest.y * weight;
    sum.square += (interest.x ** 2 + interest.y ** 2) * weight;
    sum.weight += weight;
  }
  if (sum.weight === 0) return { x: around.x, y: around.y, weight: 0, spread: 0 };
  const [x, y] = [sum.x / sum.weight, sum.y / sum.weight];
  return {
    x,
    y,
    weight: sum.weight,
    spread: Math.sqrt(Math.max(0, sum.square / sum.weight - x * x - y * y)),
  };
}

/**
 * Where the camera should be. It stays with the action at `watched`, if given, until something much better turns up.
 * @type {(battlefield: Battlefield, moment: Moment, watched: Point | null) => Point & {span: number}}
 */
function bestShot(battlefield, moment, watched) {
  const interests = interestsOf(moment);
  // One candidate for each patch of the map keeps a battle of hundreds cheap.
  const patches = new Map(
    interests.map((interest) => [(interest.x >> 2) * 1000 + (interest.y >> 2), interest]),
  );
  let best = gather(interests, watched ?? battlefield.starts[moment.eyes ?? 0]);
  if (watched) best.weight *= LOYALTY;
  for (const candidate of patches.values()) {
    const action = gather(interests, candidate);
    if (action.weight > best.weight) best = action;
  }
  const { x, y, spread } = gather(interests, best);
  const inset = Math.min(6, battlefield.width / 2, battlefield.height / 2);
  return {
    x: clamp(x, inset, battlefield.width - inset),
    y: clamp(y, inset, battlefield.height - inset),
    span: clamp(6.5 + spread * 2, 12.5, 20),
  };
}

/** Points the camera at the action. */
export class Director {
  /** @type {Point | null} */
  #watched = null;

  /**
   * @param {Battlefield} battlefield
   * @param {Camera} camera
   */
  constructor(battlefield, camera) {
    this.battlefield = battlefield;
    this.camera = camera;
  }

  /**
   * Says whether the camera is still on its way. After Infinity it is where the moment alone puts it.
   * @type {(moment: Moment, elapsed: number) => boolean}
   */
  follow(moment, elapsed) {
    const { camera } = this;
    const cut = elapsed === Infinity;
    const shot = bestShot(this.battlefield, moment, cut ? null : this.#watched);
    this.#watched = shot;
    // A small stage shows less ground, so that units stay large enough to tell apart.
    const room = Math.min(1, (Math.sqrt(camera.width * camera.height) / ROOMY) ** 0.35);
    // Pulling back on a long way shows where the camera is going, and keeps the ground from rushing past.
    const span = shot.span * room + (cut ? 0 : Math.max(0, distance(camera.pose, shot) - 5) * 0.8);
    // The goal eases as well as the camera, so that a move starts as gently as it ends.
    const { goal } = camera;
    const kept = Math.exp(-elapsed / LAG);
    camera.head({
      x: mix(shot.x, goal.x, kept),
      y: mix(shot.y, goal.y, kept),
      span: mix(span, goal.span, kept),
    });
    return camera.glide(elapsed, LAG) || distance(camera.goal, shot) > 0.05;
  }
}
