import { LEAN, RISE } from "../camera.js";
import { newPen } from "../canvas.js";
import { dot, mix, mix3 } from "../maths.js";
import { SKYLIGHT, SUN, SUNLIGHT } from "../palette.js";
import { trianglesOf, turn } from "../shapes/solids.js";

/** @import { Point } from "../../types.js" */
/** @import { Triple } from "../maths.js" */
/** @import { ColourScheme } from "../palette.js" */
/** @import { Paint, Shape } from "../shapes/solids.js" */

/** @typedef {{image: HTMLCanvasElement, left: number, top: number}} Picture its corner, in its pixels from the shape's foot */
/** @typedef {Point & {near: number}} Corner */

/** The light keeps its place in the picture when the camera turns, so one picture serves for every turn of it. */
const LIGHT = turn(SUN, Math.PI / 9);

/** @type {(points: Point[]) => {left: number, top: number, width: number, height: number}} */
function boundsOf(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [xs, ys].map((values) => Math.floor(Math.min(0, ...values)) - 1);
  return {
    left,
    top,
    width: Math.ceil(Math.max(0, ...xs)) + 1 - left,
    height: Math.ceil(Math.max(0, ...ys)) + 1 - top,
  };
}

/** @type {(paint: Paint, normal: Triple, scheme: ColourScheme) => number[]} */
function shade({ colour, team, glows }, normal, scheme) {
  const sun = Math.max(0, dot(normal, LIGHT));
  const own = /** @type {Triple} */ (colour.map((part, i) => part * (team ? scheme.team[i] : 1)));
  return mix3(own, scheme.wash, scheme.washed).map((part, i) => {
    const light = SKYLIGHT[i] * (1 + 0.1 * (1 - Math.abs(normal[1]))) + SUNLIGHT[i] * sun;
    return 255 * part * mix(light, 1.05, glows ? 1 - scheme.washed : 0);
  });
}

/**
 * Fills a triangle wherever it is nearer than what is there. A canvas cannot, and parts of a shape run through each other.
 * @type {(image: ImageData, depths: Float32Array, corners: Corner[], colour: number[]) => void}
 */
function fillNearer({ data, width }, depths, [a, b, c], [red, green, blue]) {
  const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
  const [right, bottom] = [Math.max(a.x, b.x, c.x), Math.max(a.y, b.y, c.y)];
  for (let y = Math.ceil(Math.min(a.y, b.y, c.y)); y <= bottom; y++) {
    for (let x = Math.ceil(Math.min(a.x, b.x, c.x)); x <= right; x++) {
      const toB = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) / area;
      const toC = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) / area;
      const near = a.near + (b.near - a.near) * toB + (c.near - a.near) * toC;
      const i = y * width + x;
      if (toB < -1e-6 || toC < -1e-6 || toB + toC > 1 + 1e-6 || !(near > depths[i])) continue;
      depths[i] = near;
      data[i * 4] = red;
      data[i * 4 + 1] = green;
      data[i * 4 + 2] = blue;
      data[i * 4 + 3] = 255;
    }
  }
}

/**
 * A shape as the camera sees it, at `scale` pixels to a tile.
 * @type {(shape: Shape, scale: number, scheme: ColourScheme) => Picture}
 */
export function rasterise(shape, scale, scheme) {
  const faces = trianglesOf(shape)
    .filter(({ normal }) => normal[1] * RISE + normal[2] * LEAN > 0)
    .map(({ corners, paint, normal }) => ({
      corners: corners.map(([x, y, z]) => ({
        x: x * scale,
        y: (z * RISE - y * LEAN) * scale,
        near: z * LEAN + y * RISE,
      })),
      colour: shade(paint, normal, scheme),
    }));
  const { left, top, width, height } = boundsOf(faces.flatMap((face) => face.corners));
  const image = new ImageData(width, height);
  const depths = new Float32Array(width * height).fill(-Infinity);
  for (const { corners, colour } of faces) {
    fillNearer(
      image,
      depths,
      corners.map(({ x, y, near }) => ({ x: x - left, y: y - top, near })),
      colour,
    );
  }
  const pen = newPen(width, height);
  pen.putImageData(image, 0, 0);
  return { image: pen.canvas, left, top };
}

/**
 * Where a point's shadow falls in the picture.
 * @type {(point: Triple, scale: number) => Point}
 */
export const shadowAt = ([x, y, z], scale) => ({
  x: (x - (y * LIGHT[0]) / LIGHT[1]) * scale,
  y: (z - (y * LIGHT[2]) / LIGHT[1]) * RISE * scale,
});

/** @type {(shape: Shape, scale: number) => Picture} */
export function shadowOf(shape, scale) {
  const faces = trianglesOf(shape)
    .filter(({ normal }) => dot(normal, LIGHT) > 0)
    .map(({ corners }) => corners.map((corner) => shadowAt(corner, scale)));
  const { left, top, width, height } = boundsOf(faces.flat());
  const pen = newPen(width, height, { willReadFrequently: true });
  pen.translate(-left, -top);
  pen.fillStyle = "#0a1838";
  const path = new Path2D();
  for (const [first, ...rest] of faces) {
    path.moveTo(first.x, first.y);
    for (const { x, y } of rest) path.lineTo(x, y);
  }
  pen.fill(path);
  return { image: pen.canvas, left, top };
}
