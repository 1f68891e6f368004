import { clamp, ease, mix, noise } from "../maths.js";
import { biomeOf } from "./biomes.js";
import { bridgesOf, isOn } from "./bridges.js";
import { FINE, Field, MARGIN } from "./field.js";

/** @import { Battlefield, Point, Terrain } from "../../types.js" */

const COVERS = /** @type {const} */ ([
  "ground",
  "road",
  "bridge",
  "rough",
  "woods",
  "shallows",
  "scrap",
  "crystal",
  "water",
  "sea",
  "rock",
]);
/** @typedef {typeof COVERS[number]} Cover */

const SYMBOLS = ".=H:T,$*~_#";
const WATER_LEVEL = -0.2;
export const DECK_LEVEL = 0.04;

/**
 * How to draw a terrain. One that custom rules added is drawn as whichever it behaves most like.
 * @type {(symbol: string, terrain: Terrain) => Cover}
 */
function coverOf(symbol, terrain) {
  if (SYMBOLS.includes(symbol)) return COVERS[SYMBOLS.indexOf(symbol)];
  if (terrain.ore > 0) return "scrap";
  if (terrain.conceals) return "woods";
  if (terrain.tracks === 0 && terrain.foot === 0) return terrain.hover > 0 ? "water" : "rock";
  if (terrain.tracks === 100) return "ground";
  return terrain.tracks > 100 ? "road" : "rough";
}

/** The map as country: tiles rounded off into shores and woods, and carried on past its edges. */
export class Land {
  /** @param {Battlefield} battlefield */
  constructor({ name, width, height, rows, terrain }) {
    this.biome = biomeOf(name);
    this.width = width;
    this.height = height;
    /** With the margin, in tiles. */
    this.extent = { width: width + 2 * MARGIN, height: height + 2 * MARGIN };
    this.tiles = rows.map((row) => [...row].map((symbol) => coverOf(symbol, terrain[symbol])));
    this.bridges = bridgesOf(this.tiles);
    // Looking each sample up a little to one side is what takes the grid out of the outlines.
    this.samples = this.fieldFrom((x, y) =>
      COVERS.indexOf(
        this.coverAt(
          x + (noise(x * 0.7, y * 0.7) - 0.5) * 0.45,
          y + (noise(x * 0.7 + 40, y * 0.7) - 0.5) * 0.45,
        ),
      ),
    );
    const water = this.fieldOf("water", "sea", "shallows", "bridge");
    this.wet = water.blurred(2);
    // Rounding off the shores would dry up a pond of one tile.
    const sharp = water.blurred(1).values;
    for (let i = 0; i < sharp.length; i++) this.wet.values[i] = Math.max(this.wet.values[i], sharp[i] * 0.75);
  }

  /** @type {(x: number, y: number) => Cover} */
  coverAt(x, y) {
    const [nearX, nearY] = [clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1)];
    const cover = this.tiles[Math.floor(nearY)][Math.floor(nearX)];
    if (this.beyond(x, y) === 0 || cover === "water" || cover === "sea") return cover;
    if (cover === "shallows" || cover === "bridge") return "water";
    const wild = noise(x * 0.23 + 7, y * 0.23) * ease(0, 2.5, this.beyond(x, y));
    if (wild > 0.72 || (cover === "rock" && this.beyond(x, y) < 1.5)) return "rock";
    if (wild > 0.42) return this.biome.dunes ? "rough" : "woods";
    return "ground";
  }

  /**
   * How many tiles a point is outside the map.
   * @type {(x: number, y: number) => number}
   */
  beyond(x, y) {
    const [across, down] = [Math.max(0, -x, x - this.width), Math.max(0, -y, y - this.height)];
    return Math.sqrt(across * across + down * down);
  }

  /** @type {(value: (x: number, y: number) => number) => Field} */
  fieldFrom(value) {
    const columns = this.extent.width * FINE;
    const values = new Float32Array(columns * this.extent.height * FINE);
    for (let i = 0; i < values.length; i++) {
      values[i] = value(
        ((i % columns) + 0.5) / FINE - MARGIN,
        (Math.floor(i / columns) + 0.5) / FINE - MARGIN,
      );
    }
    return new Field(values, columns);
  }

  /**
   * 1 where the land has one of these covers, and 0 elsewhere.
   * @type {(...covers: Cover[]) => Field}
   */
  fieldOf(...covers) {
    const counts = COVERS.map((cover) => Number(covers.includes(cover)));
    const values = this.samples.values.slice();
    for (let i = 0; i < values.length; i++) values[i] = counts[values[i]];
    return new Field(values, this.samples.columns);
  }

  /**
   * The height of the ground, or of the water over it.
   * @type {(x: number, y: number) => number}
   */
  heightAt(x, y) {
    return mix(0, WATER_LEVEL, ease(0.05, 0.5, this.wet.at(x, y)));
  }

  /**
   * The height at which something stands, bridges included.
   * @type {(point: Point) => number}
   */
  levelAt(point) {
    return this.bridges.some((bridge) => isOn(bridge, point)) ? DECK_LEVEL : this.heightAt(point.x, point.y);
  }
}
