import { clamp, mix } from "../maths.js";

/** Samples to a tile. */
export const FINE = 4;
/** Tiles of scenery drawn beyond each edge of the map. */
export const MARGIN = 9;

/**
 * Each edge between samples that an outline crosses, and the one it crosses next (marching squares).
 * The edge right of sample i is 2i, and the one below it 2i + 1.
 * @type {(samples: Float32Array, stride: number, level: number) => Map<number, number>}
 */
function linkEdges(samples, stride, level) {
  const next = new Map();
  // A bit for each corner of the square that is above the level, clockwise from its top left.
  let corners = 0;
  for (let i = 0; i < samples.length - stride - 1; i++) {
    const right = (samples[i + 1] > level ? 2 : 0) | (samples[i + stride + 1] > level ? 4 : 0);
    corners = ((corners & 2) >> 1) | ((corners & 4) << 1) | right;
    if (corners === 0 || corners === 15) continue;
    const edges = [2 * i, 2 * i + 3, 2 * (i + stride), 2 * i + 1];
    for (let side = 0; side < 4; side++) {
      let out = (side + 1) % 4;
      if (corners & (1 << side) || !(corners & (1 << out))) continue;
      while (corners & (1 << ((out + 1) % 4))) out = (out + 1) % 4;
      next.set(edges[side], edges[out]);
    }
  }
  return next;
}

/** A quantity that varies smoothly over the map and its margin, such as wetness. */
export class Field {
  /**
   * @param {Float32Array} values
   * @param {number} columns
   */
  constructor(values, columns) {
    this.values = values;
    this.columns = columns;
    this.rows = values.length / columns;
  }

  /** @type {(x: number, y: number) => number} */
  at(x, y) {
    const across = clamp((x + MARGIN) * FINE - 0.5, 0, this.columns - 1.001);
    const down = clamp((y + MARGIN) * FINE - 0.5, 0, this.rows - 1.001);
    const { values, columns } = this;
    const i = Math.floor(down) * columns + Math.floor(across);
    return mix(
      mix(values[i], values[i + 1], across % 1),
      mix(values[i + columns], values[i + columns + 1], across % 1),
      down % 1,
    );
  }

  /** @type {(radius: number) => Field} */
  blurred(radius) {
    return this.#smeared(radius).#smeared(radius).#smeared(radius).#smeared(radius);
  }

  /**
   * The outline, in tiles, of everywhere  above a level.
   * @type {(level: number) => Path2D}
   */
  above(level) {
    const { values, columns, rows } = this;
    const stride = columns + 2;
    // A border of samples below the level closes every outline.
    const padded = new Float32Array(stride * (rows + 2)).fill(level - 1);
    for (let y = 0; y < rows; y++)
      padded.set(values.subarray(y * columns, (y + 1) * columns), (y + 1) * stride + 1);
    const next = linkEdges(padded, stride, level);

    const path = new Path2D();
    for (const start of next.keys()) {
      /** @type {number | undefined} */
      let edge = start;
      while (edge !== undefined && next.has(edge)) {
        const [i, upright] = [edge >> 1, edge & 1];
        const along = (level - padded[i]) / (padded[i + (upright ? stride : 1)] - padded[i]);
        const x = ((i % stride) - 0.5 + (upright ? 0 : along)) / FINE - MARGIN;
        const y = (Math.floor(i / stride) - 0.5 + (upright ? along : 0)) / FINE - MARGIN;
        if (edge === start) path.moveTo(x, y);
        else path.lineTo(x, y);
        const following = next.get(edge);
        next.delete(edge);
        edge = following;
      }
      path.closePath();
    }
    return path;
  }

  /**
   * Averages along each row, and swaps rows with columns so that the next pass runs the other way.
   * @param {number} radius
   */
  #smeared(radius) {
    const { values, columns, rows } = this;
    const swapped = new Float32Array(values.length);
    for (let y = 0; y < rows; y++) {
      const row = y * columns;
      let sum = values[row] * (radius + 1);
      for (let x = 0; x < radius; x++) sum += values[row + x];
      for (let x = 0; x < columns; x++) {
        sum += values[row + Math.min(columns - 1, x + radius)] - values[row + Math.max(0, x - radius - 1)];
        swapped[x * rows + y] = sum / (2 * radius + 1);
      }
    }
    return new Field(swapped, rows);
  }
}
