import { clamp, ease, mix } from "../maths.js";
import { figureOf } from "../shapes/catalogue.js";
import { separate } from "./separation.js";

/** @import { Moment, Point, Thing } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Figure } from "../shapes/catalogue.js" */
/** @import { Frame } from "./frame.js" */

/** @typedef {{thing: Thing, figure: Figure, at: Place, size: number, load?: Thing}} Placed a thing as drawn */

export const ALTITUDE = 1.75;
const UNIT_SIZE = 0.88;
const SLING = 0.55;
const SLUNG_ALTITUDE = 0.8;
const CARRIER_ALTITUDE = 2.5;

/** @type {(point: Point, z: number) => Place} */
export const raised = ({ x, y }, z) => ({ x, y, z });

/** @type {(from: Place, angle: number, length: number, rise?: number) => Place} */
export const ahead = (from, angle, length, rise = 0) => ({
  x: from.x + Math.cos(angle) * length,
  y: from.y + Math.sin(angle) * length,
  z: from.z + rise,
});

/** @type {(from: Place, to: Place, share: number, arc?: number) => Place} */
export const between = (from, to, share, arc = 0) => ({
  x: mix(from.x, to.x, share),
  y: mix(from.y, to.y, share),
  z: mix(from.z, to.z, share) + 4 * arc * share * (1 - share),
});

/** @type {(thing: Thing) => boolean} */
const isLifted = (thing) => thing.flying && thing.kind.moves !== "air";

/**
 * What a carrier is lifting. The game keeps carriers in a row over their load, the nearest `SLING` to either side.
 * @type {(carrier: Thing, loads: Thing[]) => Thing | undefined}
 */
function loadOf({ kind, side, x, y }, loads) {
  if (kind.carries === 0) return undefined;
  /** @type {(load: Thing) => number} */
  const misfit = (load) => Math.abs(Math.abs(x - load.x) - SLING) + Math.abs(y - load.y);
  return loads
    .filter((load) => load.side === side && Math.abs(y - load.y) < 0.2 && Math.abs(x - load.x) < SLING * 3.3)
    .sort((a, b) => misfit(a) - misfit(b))[0];
}

/**
 * Everything in view, where and how large it is drawn.
 * @type {(frame: Frame, moment: Moment) => Placed[]}
 */
export function placeThings({ camera, land }, { things, deaths, seconds }) {
  // From far off, units are drawn larger than life so that an army still reads.
  const boost = UNIT_SIZE * clamp(25 / camera.scale, 1, 1.9);
  const spots = separate(things, deaths, UNIT_SIZE);
  const loads = things.filter(isLifted);

  /** @type {(thing: Thing) => Place} */
  function placeOf(thing) {
    const spot = spots.get(thing.key) ?? thing;
    const bob = Math.sin(seconds * 2.2 + thing.key) * 0.05;
    if (isLifted(thing)) return raised(thing, SLUNG_ALTITUDE + bob);
    if (thing.flying) {
      const load = loadOf(thing, loads);
      if (load) return { x: mix(load.x, thing.x, 1.4), y: load.y, z: CARRIER_ALTITUDE + bob };
      return raised(spot, (ALTITUDE + (thing.key % 4) * 0.09) * ease(-0.3, 1.2, thing.age) + bob);
    }
    const level = land.levelAt(spot);
    if (thing.kind.building) return raised(thing, 0);
    if (thing.kind.moves === "hover") return raised(spot, level + 0.14 + bob / 2);
    const marching = thing.kind.moves === "foot" && thing.moving;
    return raised(spot, level + (marching ? Math.abs(Math.sin(seconds * 9 + thing.key)) * 0.05 : 0));
  }

  return things
    .filter((thing) => camera.sees(thing, 5))
    .map((thing) => ({
      thing,
      figure: figureOf(thing.kind),
      at: placeOf(thing),
      load: loadOf(thing, loads),
      size: thing.kind.building
        ? 1
        : boost * (spots.get(thing.key)?.shrink ?? 1) * mix(0.5, 1, ease(0, 0.4, thing.age)),
    }));
}
