import { LEAN, RISE } from "../camera.js";
import { cross, minus, mix3, normalised, plus, TURN, times } from "../maths.js";
import { UNOWNED } from "../palette.js";

/** @import { Point } from "../../types.js" */
/** @import { Camera, Place } from "../camera.js" */
/** @import { Land } from "../land/land.js" */
/** @import { Triple } from "../maths.js" */
/** @import { Colour, ColourScheme } from "../palette.js" */
/** @import { Shape } from "../shapes/solids.js" */
/** @import { Texture } from "./textures.js" */

/** @typedef {{shape: Shape, at: Place, heading: number, size: number, scheme: ColourScheme, tall: number}} Solid */
/**
 * A texture stretched from `centre` along two half-axes, all as x, up, y. One that shines adds its light to the picture.
 * @typedef {{texture: Texture, centre: Triple, along: Triple, across: Triple, tint: Tint, alpha: number}} Quad
 * @typedef {{colour: Colour, shines: boolean}} Tint
 */

/** @type {(colour: Colour) => Tint} */
export const shining = (colour) => ({ colour, shines: true });

/** @type {(colour: Colour) => Tint} */
export const plain = (colour) => ({ colour, shines: false });

/** @type {(place: Place) => Triple} */
const tripleOf = ({ x, y, z }) => [x, z, y];

/** Collects one frame as a few lists, which is all that either view has to be able to draw. */
export class Frame {
  /** @type {Solid[]} Shapes that things stand on. */
  floors = [];
  /** @type {Quad[]} On the ground, under everything. */
  decals = [];
  /** @type {Solid[]} */
  solids = [];
  /** @type {Quad[]} In the air, over everything. */
  sprites = [];

  /**
   * @param {Camera} camera
   * @param {Land} land
   * @param {number} seconds
   */
  constructor(camera, land, seconds) {
    this.camera = camera;
    this.land = land;
    this.seconds = seconds;
    const { cos, sin } = camera;
    /** @type {Triple} */
    this.right = [cos, 0, sin];
    /** @type {Triple} */
    this.up = [sin * RISE, LEAN, -cos * RISE];
    this.back = cross(this.right, this.up);
  }

  /**
   * Below 1, `tall` flattens the shape, as when it is going up or has come down.
   * @type {(shape: Shape, at: Place, heading?: number, size?: number, scheme?: ColourScheme, tall?: number) => void}
   */
  solid(shape, at, heading = 0, size = 1, scheme = UNOWNED, tall = 1) {
    if (size > 0.01) this.solids.push({ shape, at, heading, size, scheme, tall });
  }

  /** @type {(shape: Shape, at: Place, heading: number, size?: number, scheme?: ColourScheme) => void} */
  floor(shape, at, heading, size = 1, scheme = UNOWNED) {
    this.floors.push({ shape, at, heading, size, scheme, tall: 1 });
  }

  /** @type {(texture: Texture, at: Point, radius: number, tint: Tint, alpha: number, angle?: number) => void} */
  decal(texture, at, radius, tint, alpha, angle = 0) {
    if (alpha <= 0) return;
    const [cos, sin] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    const centre = tripleOf({ x: at.x, y: at.y, z: this.land.levelAt(at) });
    this.decals.push({ texture, centre, along: [cos, 0, sin], across: [-sin, 0, cos], tint, alpha });
  }

  /**
   * A circle of dashes on the ground, `share` of the way round from `start`.
   * @type {(at: Point, radius: number, tint: Tint, alpha: number, form?: {width?: number, share?: number, start?: number, dash?: number}) => void}
   */
  circle(at, radius, tint, alpha, { width = 0.05, share = 1, start = 0, dash = 0.6 } = {}) {
    const dashes = Math.ceil(radius * 8 + 12);
    const length = ((Math.PI * radius) / dashes) * dash;
    for (let i = 0; i < dashes * share; i++) {
      const [cos, sin] = [Math.cos(start + (TURN * i) / dashes), Math.sin(start + (TURN * i) / dashes)];
      this.decals.push({
        texture: "line",
        centre: [at.x + cos * radius, 0, at.y + sin * radius],
        along: [-sin * length, 0, cos * length],
        across: [cos * width, 0, sin * width],
        tint,
        alpha,
      });
    }
  }

  /** @type {(texture: Texture, at: Place, radius: number, tint: Tint, alpha: number, angle?: number) => void} */
  sprite(texture, at, radius, tint, alpha, angle = 0) {
    if (alpha <= 0) return;
    const [cos, sin] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    this.sprites.push({
      texture,
      centre: tripleOf(at),
      along: plus(times(this.right, cos), times(this.up, sin)),
      across: plus(times(this.right, -sin), times(this.up, cos)),
      tint,
      alpha,
    });
  }

  /** @type {(texture: Texture, from: Place, to: Place, width: number, tint: Tint, alpha: number) => void} */
  streak(texture, from, to, width, tint, alpha) {
    if (alpha <= 0) return;
    const centre = mix3(tripleOf(from), tripleOf(to), 0.5);
    const along = minus(tripleOf(to), centre);
    this.sprites.push({
      texture,
      centre,
      along,
      across: times(normalised(cross(along, this.back)), width),
      tint,
      alpha,
    });
  }
}
