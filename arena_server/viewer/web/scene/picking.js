import { distance } from "./maths.js";
import { raised } from "./show/places.js";

/** @import { Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Placed } from "./show/places.js" */

/** However small a thing is drawn, a finger can hit it from this many pixels away. */
const FINGER = 16;

/** Where the middle of a thing is in the picture. @param {Camera} camera @param {Placed} placed */
export const middleOf = (camera, { figure, at, size }) =>
  camera.project(raised(at, at.z + (figure.height * size) / 3));

/**
 * The key of the thing drawn at a pixel. Where several are, it is the one whose middle is nearest.
 * @type {(camera: Camera, placed: Placed[], pixel: Point) => number | null}
 */
export function pick(camera, placed, pixel) {
  const hits = placed.flatMap((one) => {
    const { thing, figure, size } = one;
    const middle = middleOf(camera, one);
    const miss = distance(middle, pixel);
    return miss <= Math.max(FINGER, figure.radius * size * middle.scale * 1.15)
      ? [{ key: thing.key, miss }]
      : [];
  });
  return hits.sort((a, b) => a.miss - b.miss)[0]?.key ?? null;
}
