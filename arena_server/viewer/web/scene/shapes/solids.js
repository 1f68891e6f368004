// Shapes are plain lists of flat faces, in tiles: x forward, y up, z to the right. The 3D view
// turns them into meshes and the 2D view into sprites, so the two show the same army.
import { cross, dot, minus, normalised, plus, TURN, times } from "../maths.js";

/** @import { Triple } from "../maths.js" */
/** @typedef {{colour: Triple, team?: boolean, glows?: boolean}} Paint a team paint tints the side's colour */
/** @typedef {{corners: Triple[], paint: Paint}} Face convex, and anticlockwise from outside */
/** @typedef {Face[]} Shape */
/** @typedef {[number, number][]} Outline */

/** @type {(points: Triple[]) => Triple} */
const middleOf = (points) => times(points.reduce(plus), 1 / points.length);

/** @type {(corners: Triple[]) => Triple} */
export const normalOf = (corners) =>
  normalised(corners.map((corner, i) => cross(corner, corners[(i + 1) % corners.length])).reduce(plus));

/**
 * Skins a run of rings that have equally many corners, and caps both ends.
 * @type {(paint: Paint, rings: Triple[][]) => Shape}
 */
export function loft(paint, rings) {
  /** @type {Shape} */
  const faces = [];
  /** @type {(corners: Triple[], inside: Triple) => void} */
  const add = (corners, inside) => {
    const apart = corners.filter(
      (corner, i) => Math.hypot(...minus(corner, corners[(i + 1) % corners.length])) > 1e-6,
    );
    if (apart.length < 3) return;
    const outward = dot(normalOf(apart), minus(middleOf(apart), inside)) > 0;
    faces.push({ corners: outward ? apart : apart.reverse(), paint });
  };
  rings.slice(1).forEach((ring, below) => {
    const under = rings[below];
    const inside = middleOf([...under, ...ring]);
    ring.forEach((corner, i) => {
      const next = (i + 1) % ring.length;
      add([under[i], under[next], ring[next], corner], inside);
    });
  });
  add(rings[0], middleOf(rings[1]));
  add(rings[rings.length - 1], middleOf(rings[rings.length - 2]));
  return faces;
}

/** @type {(sides: number, radius: number) => Outline} */
export const polygon = (sides, radius) =>
  Array.from({ length: sides }, (_, i) => [
    radius * Math.cos((TURN * (i + 0.5)) / sides),
    radius * Math.sin((TURN * (i + 0.5)) / sides),
  ]);

/**
 * A box standing on `foot`. Its top is `taper` times its base and `slide` further forward; `cut` bevels the uprights.
 * @type {(paint: Paint, foot: Triple, size: Triple, form?: {taper?: number, slide?: number, cut?: number}) => Shape}
 */
export function box(paint, foot, [length, height, width], { taper = 1, slide = 0, cut = 0 } = {}) {
  const [x, z] = [length / 2, width / 2];
  /** @type {Outline} */
  const half = [
    [x - cut, -z],
    [x, cut - z],
    [x, z - cut],
    [x - cut, z],
  ];
  const outline = [...half, ...half.map(([a, b]) => [-a, -b])];
  return loft(paint, [
    outline.map(([a, b]) => plus(foot, [a, 0, b])),
    outline.map(([a, b]) => plus(foot, [a * taper + slide, height, b * taper])),
  ]);
}

/**
 * A shape turned on a lathe, from its radius at each height.
 * @type {(paint: Paint, foot: Triple, profile: [radius: number, height: number][], sides?: number) => Shape}
 */
export const lathe = (paint, foot, profile, sides = 8) =>
  loft(
    paint,
    profile.map(([radius, y]) => polygon(sides, radius).map(([x, z]) => plus(foot, [x, y, z]))),
  );

/** @type {(paint: Paint, foot: Triple, radius: number, height: number, sides?: number) => Shape} */
export const drum = (paint, foot, radius, height, sides = 8) =>
  lathe(
    paint,
    foot,
    [
      [radius, 0],
      [radius, height],
    ],
    sides,
  );

/** @type {(paint: Paint, foot: Triple, radius: number, sides?: number) => Shape} */
export const dome = (paint, foot, radius, sides = 8) =>
  lathe(
    paint,
    foot,
    [
      [radius, 0],
      [radius * 0.86, radius * 0.5],
      [radius * 0.45, radius * 0.88],
      [0, radius],
    ],
    sides,
  );

/** @type {(paint: Paint, from: Triple, to: Triple, radius: number, form?: {tip?: number, sides?: number}) => Shape} */
export function rod(paint, from, to, radius, { tip = radius, sides = 4 } = {}) {
  const along = normalised(minus(to, from));
  const across = normalised(cross(along, Math.abs(along[1]) > 0.95 ? [1, 0, 0] : [0, 1, 0]));
  const up = cross(across, along);
  /** @type {(centre: Triple, size: number) => Triple[]} */
  const ring = (centre, size) =>
    polygon(sides, size).map(([a, b]) => plus(centre, plus(times(across, a), times(up, b))));
  return loft(paint, [ring(from, radius), ring(to, tip)]);
}

/**
 * A convex outline seen from above, given thickness: a wing or a deck.
 * @type {(paint: Paint, outline: Outline, y: number, thickness: number) => Shape}
 */
export const plate = (paint, outline, y, thickness) =>
  loft(
    paint,
    [y, y + thickness].map((level) => outline.map(([x, z]) => [x, level, z])),
  );

/**
 * A convex outline seen from the side, given width about `z`: a track or a fin.
 * @type {(paint: Paint, outline: Outline, z: number, width: number) => Shape}
 */
export const slab = (paint, outline, z, width) =>
  loft(
    paint,
    [z - width / 2, z + width / 2].map((side) => outline.map(([x, y]) => [x, y, side])),
  );

/**
 * A six-sided fuselage through stations along x.
 * @type {(paint: Paint, stations: [x: number, y: number, halfWidth: number, halfHeight: number][]) => Shape}
 */
export const fuselage = (paint, stations) =>
  loft(
    paint,
    stations.map(([x, y, w, h]) => [
      [x, y, w],
      [x, y + h, w * 0.55],
      [x, y + h, -w * 0.55],
      [x, y, -w],
      [x, y - h, -w * 0.55],
      [x, y - h, w * 0.55],
    ]),
  );

/** @type {(shape: Shape, change: (corner: Triple) => Triple) => Shape} */
export const bent = (shape, change) =>
  shape.map(({ corners, paint }) => ({ corners: corners.map(change), paint }));

/** @type {(shape: Shape, by: Triple) => Shape} */
export const moved = (shape, by) => bent(shape, (corner) => plus(corner, by));

/** @type {(shape: Shape, factor: number) => Shape} */
export const scaled = (shape, factor) => bent(shape, (corner) => times(corner, factor));

/** @type {(corner: Triple, angle: number) => Triple} */
export const turn = ([x, y, z], angle) => [
  x * Math.cos(angle) - z * Math.sin(angle),
  y,
  x * Math.sin(angle) + z * Math.cos(angle),
];

/** @type {(shape: Shape, angle: number) => Shape} */
export const turned = (shape, angle) => bent(shape, (corner) => turn(corner, angle));

/**
 * Raises the nose.
 * @type {(shape: Shape, angle: number) => Shape}
 */
export const pitched = (shape, angle) =>
  bent(shape, ([x, y, z]) => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
    z,
  ]);

/** @type {(...parts: Shape[]) => Shape} */
export const join = (...parts) => parts.flat();

/**
 * The parts, and their mirror image on the other flank.
 * @type {(...parts: Shape[]) => Shape}
 */
export function pair(...parts) {
  const right = join(...parts);
  const left = bent(right, ([x, y, z]) => [x, y, -z]);
  for (const face of left) face.corners.reverse();
  return join(right, left);
}

/** @type {(count: number, ...parts: Shape[]) => Shape} */
export const around = (count, ...parts) =>
  Array.from({ length: count }, (_, i) => turned(join(...parts), (TURN * i) / count)).flat();

/**
 * The shape's triangles, less those that face the ground, which no camera sees.
 * @type {(shape: Shape) => (Face & {normal: Triple})[]}
 */
export const trianglesOf = (shape) =>
  shape.flatMap(({ corners, paint }) => {
    const normal = normalOf(corners);
    if (normal[1] < -0.95) return [];
    return corners
      .slice(2)
      .map((corner, i) => ({ corners: [corners[0], corners[i + 1], corner], paint, normal }));
  });
