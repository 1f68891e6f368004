/** @typedef {[number, number, number]} Triple */
/** @typedef {{x: number, y: number}} Point */

export const TURN = 2 * Math.PI;

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @type {(from: Triple, to: Triple, share: number) => Triple} */
export const mix3 = (from, to, share) => [
  mix(from[0], to[0], share),
  mix(from[1], to[1], share),
  mix(from[2], to[2], share),
];

/** @type {(triple: Triple, factor: number) => Triple} */
export const times = ([a, b, c], factor) => [a * factor, b * factor, c * factor];

/** @type {(a: Triple, b: Triple) => Triple} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Triple, b: Triple) => Triple} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Triple, b: Triple) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Triple, b: Triple) => Triple} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Triple) => Triple} */
export const normalised = (a) => times(a, 1 / (Math.hypot(...a) || 1));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/**
 * Eases from 0 at `from` to 1 at `to`.
 * @type {(from: number, to: number, value: number) => number}
 */
export function ease(from, to, value) {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/**
 * Turns from one angle towards another by the shorter way.
 * @type {(from: number, to: number, share: number) => number}
 */
export const swing = (from, to, share) => from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;

/**
 * A number from 0 to 1 fixed by two integers. It stands in for chance, so that a moment always looks the same.
 * @type {(a: number, b: number) => number}
 */
export function random(a, b) {
  let bits = Math.imul(a + 0x9e37, 0x27d4eb2d) ^ Math.imul(b + 0x85eb, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Rolling noise from 0 to 1, with about one rise or dip per unit.
 * @type {(x: number, y: number) => number}
 */
export function noise(x, y) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = ease(0, 1, x - left);
  return mix(
    mix(random(left, top), random(left + 1, top), across),
    mix(random(left, top + 1), random(left + 1, top + 1), across),
    ease(0, 1, y - top),
  );
}

/**
 * What a map holds for a key, made on first use.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => V} make
 * @returns {V}
 */
export function cached(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return /** @type {V} */ (map.get(key));
}
