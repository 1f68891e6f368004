import { dice, ease, TURN } from "../maths.js";
import { INKS } from "./inks.js";
import { ahead } from "./places.js";

/** @import { Place } from "../camera.js" */
/** @import { Brush, Ink } from "./brush.js" */

const PUFFS = 5;

/**
 * Smoke that rises and drifts for as long as it is drawn.
 * @type {(brush: Brush, at: Place, seed: number, size: number, ink: Ink, alpha: number) => void}
 */
export function plume(brush, at, seed, size, ink, alpha) {
  for (let i = 0; i < PUFFS; i++) {
    const age = (brush.seconds * 0.5 + i / PUFFS + dice(seed, 0)) % 1;
    const drifted = ahead(at, -0.5 + dice(seed, i) * 0.8, age * age * size * 0.7, age * size * 1.7);
    brush.sprite("puff", drifted, size * (0.14 + age * 0.32), ink, alpha * ease(0, 0.1, age) * (1 - age));
  }
}

/**
 * Flames that lick upwards for as long as they are drawn.
 * @type {(brush: Brush, at: Place, seed: number, size: number) => void}
 */
export function burn(brush, at, seed, size) {
  brush.sprite("glow", at, size * 2.2, INKS.fire, 0.45);
  for (const [ink, share] of /** @type {const} */ ([
    [INKS.ember, 1],
    [INKS.flame, 0.7],
    [INKS.spark, 0.35],
  ])) {
    for (let i = 0; i < 3; i++) {
      const age = (brush.seconds * 1.7 + i / 3 + dice(seed, 0)) % 1;
      const tongue = ahead(at, i * 2.1 + seed, size * 0.45 * (1 - age), age * size * 3);
      brush.sprite("puff", tongue, size * share * 1.7 * ease(-0.1, 0.2, age) * (1 - age), ink, 0.95);
    }
  }
}

/**
 * Electric arcs around a place.
 * @type {(brush: Brush, at: Place, radius: number, seed: number, arcs?: number) => void}
 */
export function crackle(brush, at, radius, seed, arcs = 2) {
  let rolls = Math.floor(brush.seconds * 14) * 200;
  const roll = () => dice(seed, rolls++);
  brush.sprite("glow", at, radius * 1.2, INKS.static, 0.35);
  for (let arc = 0; arc < arcs; arc++) {
    const angle = roll() * TURN;
    let from = at;
    for (let step = 1; step <= 4; step++) {
      const to = ahead(at, angle + (roll() - 0.5) * 0.9, (radius * step) / 3.5, (roll() - 0.3) * 0.4);
      brush.streak("beam", from, to, 0.08, INKS.arc, 0.9);
      brush.streak("line", from, to, 0.015, INKS.white, 1);
      from = to;
    }
  }
}
