import { ease, random, TURN } from "../maths.js";
import { ahead } from "./places.js";
import { TINTS } from "./tints.js";

/** @import { Place } from "../camera.js" */
/** @import { Frame, Tint } from "./frame.js" */

const PUFFS = 5;

/**
 * Smoke that rises and drifts for as long as it is drawn.
 * @type {(frame: Frame, at: Place, seed: number, size: number, tint: Tint, alpha: number) => void}
 */
export function plume(frame, at, seed, size, tint, alpha) {
  for (let i = 0; i < PUFFS; i++) {
    const age = (frame.seconds * 0.5 + i / PUFFS + random(seed, 0)) % 1;
    const drifted = ahead(at, -0.5 + random(seed, i) * 0.8, age * age * size * 0.7, age * size * 1.7);
    frame.sprite("puff", drifted, size * (0.14 + age * 0.32), tint, alpha * ease(0, 0.1, age) * (1 - age));
  }
}

/**
 * Flames that lick upwards for as long as they are drawn.
 * @type {(frame: Frame, at: Place, seed: number, size: number) => void}
 */
export function burn(frame, at, seed, size) {
  frame.sprite("glow", at, size * 2.2, TINTS.fire, 0.45);
  for (const [tint, share] of /** @type {const} */ ([
    [TINTS.ember, 1],
    [TINTS.flame, 0.7],
    [TINTS.spark, 0.35],
  ])) {
    for (let i = 0; i < 3; i++) {
      const age = (frame.seconds * 1.7 + i / 3 + random(seed, 0)) % 1;
      const tongue = ahead(at, i * 2.1 + seed, size * 0.45 * (1 - age), age * size * 3);
      frame.sprite("puff", tongue, size * share * 1.7 * ease(-0.1, 0.2, age) * (1 - age), tint, 0.95);
    }
  }
}

/**
 * Electric arcs around a place.
 * @type {(frame: Frame, at: Place, radius: number, seed: number, arcs?: number) => void}
 */
export function crackle(frame, at, radius, seed, arcs = 2) {
  let rolls = Math.floor(frame.seconds * 14) * 200;
  const roll = () => random(seed, rolls++);
  frame.sprite("glow", at, radius * 1.2, TINTS.static, 0.35);
  for (let arc = 0; arc < arcs; arc++) {
    const angle = roll() * TURN;
    let from = at;
    for (let step = 1; step <= 4; step++) {
      const to = ahead(at, angle + (roll() - 0.5) * 0.9, (radius * step) / 3.5, (roll() - 0.3) * 0.4);
      frame.streak("beam", from, to, 0.08, TINTS.arc, 0.9);
      frame.streak("line", from, to, 0.015, TINTS.white, 1);
      from = to;
    }
  }
}
