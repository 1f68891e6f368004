import { ease, random, TURN } from "../maths.js";
import { figureOf } from "../shapes/catalogue.js";

/** @import { Death, Point, Thing } from "../../types.js" */

const PASSES = 4;
/** The furthest that a unit is drawn from where it is, in tiles, unless its radius is more. */
const FURTHEST = 0.55;
/** Seconds over which neighbours close the gap that a death leaves. */
const CLOSING = 1.5;

/**
 * Where to draw each unit and fresh wreck, by key. The game lets units stand closer than their shapes are wide,
 * so they are nudged apart. The nudge varies smoothly with their positions, and needs no memory.
 * @type {(things: Thing[], deaths: Death[], size: number) => Map<number, Point>}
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
      const radius = figureOf(of.kind).radius * size * 0.85;
      return {
        of,
        presence,
        radius,
        leash: Math.max(FURTHEST, radius),
        x: of.x + Math.cos(lean) * 0.08,
        y: of.y + Math.sin(lean) * 0.08,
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
  return new Map(bodies.map(({ of, x, y }) => [of.key, { x, y }]));
}
