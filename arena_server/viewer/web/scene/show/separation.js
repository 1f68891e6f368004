import { clamp, distance, ease, random, TURN } from "../maths.js";
import { figureOf } from "../shapes/catalogue.js";

/** @import { Death, Point, Thing } from "../../types.js" */

const PASSES = 6;
/** The furthest that a unit is drawn from where it is, in tiles, unless its radius is more. */
const FURTHEST = 0.7;
/** Seconds over which neighbours close the gap that a death leaves. */
const CLOSING = 1.5;
/** Within this many tiles, other units are a unit's crowd. */
const CROWD = 1.7;
/** The share of the ground that a crowd may cover before its units are drawn smaller, and the smallest share of their size. */
const ROOMY = 0.4;
const SMALLEST = 0.62;

/**
 * Where to draw each unit and fresh wreck, by key. The game lets units stand closer than their shapes are wide,
 * so they are nudged apart, and drawn smaller in a crowd. Both vary smoothly with their positions, and need no memory.
 * @type {(things: Thing[], deaths: Death[], size: number) => Map<number, Point & {shrink: number}>}
 */
export function separate(things, deaths, size) {
  const bodies = [
    ...things.map((thing) => ({ of: thing, presence: ease(0, 0.6, thing.age) })),
    ...deaths.map((death) => ({ of: death, presence: 1 - ease(0, CLOSING, death.age) })),
  ]
    .filter(({ of, presence }) => !of.kind.building && presence > 0)
    .map(({ of, presence }) => {
      // Units on the very same spot need some direction to part in.
      const lean = random(of.key, 5) * TURN;
      const radius = figureOf(of.kind).radius * size * 0.95;
      return {
        of,
        presence,
        radius,
        leash: Math.max(FURTHEST, radius),
        x: of.x + Math.cos(lean) * 0.08,
        y: of.y + Math.sin(lean) * 0.08,
        covered: 0,
        shrink: 1,
        pushX: 0,
        pushY: 0,
      };
    });
  const pairs = [];
  for (const [i, a] of bodies.entries()) {
    for (let j = 0; j < i; j++) {
      const b = bodies[j];
      const reach = a.radius + b.radius + a.leash + b.leash;
      if (a.of.flying === b.of.flying && Math.abs(a.x - b.x) < reach && Math.abs(a.y - b.y) < reach)
        pairs.push([a, b]);
    }
  }

  for (const [a, b] of pairs) {
    // Over the whole circle this weight adds up to 1 / pi, which turns a radius squared into a share of the ground.
    const weight = (3 * Math.max(0, 1 - (distance(a, b) / CROWD) ** 2) ** 2) / CROWD ** 2;
    const shared = a.radius * b.radius * weight;
    a.covered += shared * b.presence;
    b.covered += shared * a.presence;
  }
  for (const body of bodies) {
    body.shrink = clamp(Math.sqrt(ROOMY / body.covered), SMALLEST, 1);
    body.radius *= body.shrink;
  }

  for (let pass = 0; pass < PASSES; pass++) {
    for (const [a, b] of pairs) {
      const [x, y] = [a.x - b.x, a.y - b.y];
      const apart = Math.sqrt(x * x + y * y);
      const overlap = a.radius + b.radius - apart;
      if (overlap <= 0) continue;
      // The larger gives less ground.
      const push = (0.9 * overlap * a.presence * b.presence) / (apart + 0.35) / (a.radius + b.radius);
      a.pushX += x * push * b.radius;
      a.pushY += y * push * b.radius;
      b.pushX -= x * push * a.radius;
      b.pushY -= y * push * a.radius;
    }
    for (const body of bodies) {
      const [x, y] = [body.x + body.pushX - body.of.x, body.y + body.pushY - body.of.y];
      const allowed = Math.min(1, body.leash / Math.hypot(x, y));
      Object.assign(body, { x: body.of.x + x * allowed, y: body.of.y + y * allowed, pushX: 0, pushY: 0 });
    }
  }
  return new Map(bodies.map(({ of, x, y, shrink }) => [of.key, { x, y, shrink }]));
}
