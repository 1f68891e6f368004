import { newPen } from "../canvas.js";
import { clamp, ease } from "../maths.js";
import { MARGIN } from "./field.js";

/** @import { Land } from "./land.js" */

const FOG = 0.62;
const SOFTEN = [0.18, 0.64, 0.18];

/** The dark laid over the land, a pixel to a tile: one side's fog, and dusk beyond the map's edges. */
export class Fog {
  /** @type {Uint8Array | null | undefined} */
  sight;

  /** @param {Land} land */
  constructor(land) {
    this.land = land;
    this.pen = newPen(land.extent.width, land.extent.height);
    this.image = this.pen.createImageData(land.extent.width, land.extent.height);
    const dark = land.biome.beyond.map((part) => part * 255);
    for (let i = 0; i < this.image.data.length; i += 4) this.image.data.set(dark, i);
  }

  /** @param {Uint8Array | null} sight */
  cover(sight) {
    if (sight === this.sight) return;
    this.sight = sight;
    const { land, image } = this;
    for (let i = 0; i < image.width * image.height; i++) {
      const [x, y] = [(i % image.width) - MARGIN, Math.floor(i / image.width) - MARGIN];
      const beyond = land.beyond(x + 0.5, y + 0.5);
      const daylight = (beyond > 0 ? 0.8 : 1) * (1 - ease(0, MARGIN - 1, beyond));
      const fog = sight ? FOG * (1 - this.#seen(sight, x, y)) : 0;
      image.data[i * 4 + 3] = 255 * (1 - daylight * (1 - fog));
    }
    this.pen.putImageData(image, 0, 0);
  }

  /** @type {(sight: Uint8Array, x: number, y: number) => number} */
  #seen(sight, x, y) {
    const { width, height } = this.land;
    let seen = 0;
    for (let down = 0; down < 3; down++) {
      const row = clamp(y + down - 1, 0, height - 1) * width;
      for (let across = 0; across < 3; across++) {
        seen += SOFTEN[down] * SOFTEN[across] * sight[row + clamp(x + across - 1, 0, width - 1)];
      }
    }
    return seen;
  }
}
