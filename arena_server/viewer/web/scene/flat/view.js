import { LEAN, RISE } from "../camera.js";
import { density, newPen, wipe } from "../canvas.js";
import { MARGIN } from "../land/field.js";
import { cached, plus, TURN } from "../maths.js";
import { css } from "../palette.js";
import { bent, turned } from "../shapes/solids.js";
import { drawTexture } from "../show/textures.js";
import { rasterise, shadowAt, shadowOf } from "./raster.js";

/** @import { Point } from "../../types.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Pen } from "../canvas.js" */
/** @import { Triple } from "../maths.js" */
/** @import { World } from "../scene.js" */
/** @import { Shape } from "../shapes/solids.js" */
/** @import { Frame, Tint, Quad, Solid } from "../show/frame.js" */
/** @import { Texture } from "../show/textures.js" */
/** @import { Picture } from "./raster.js" */

const ANGLES = 36;
const HEIGHTS = 10;
/** The pictures are thrown away, to be drawn afresh, once they hold this many pixels. */
const MOST_PIXELS = 40e6;

/** The battlefield on a plain canvas: the painted ground, with a picture of each shape stood on it. */
export class FlatView {
  pen = newPen(1, 1, { alpha: false });
  canvas = this.pen.canvas;
  /** Shadows are gathered here, so that two together are no darker than one. */
  shade = newPen(1);
  /** @type {Map<Shape, Map<string, Picture>>} */
  pictures = new Map();
  pixels = 0;
  /** @type {Map<Tint, Map<Texture, HTMLCanvasElement>>} */
  textures = new Map();

  /** @param {World} world */
  constructor(world) {
    this.world = world;
  }

  /** @param {Frame} frame */
  draw({ camera, floors, decals, solids, sprites }) {
    const { pen, shade, world } = this;
    if (this.pixels > MOST_PIXELS) this.dispose();
    wipe(pen, camera);
    pen.fillStyle = css(world.land.biome.beyond);
    pen.fillRect(0, 0, camera.width, camera.height);
    this.#spread(camera, world.ground);
    for (const floor of floors) this.#portray(camera, floor, camera.project(floor.at));
    this.#drawQuads(camera, decals);

    const standing = solids.map((solid) => {
      const { x, y, near } = camera.project(solid.at);
      // Height counts for more than it should, so that what flies is drawn over what it passes.
      return { solid, foot: { x, y }, order: near + Math.max(0, solid.at.z - 0.1) * 2 };
    });
    standing.sort((a, b) => a.order - b.order);
    wipe(shade, camera);
    for (const { solid, foot } of standing) {
      const cast = shadowAt([0, solid.at.z, 0], camera.scale);
      const at = { x: foot.x + cast.x, y: foot.y + solid.at.z * LEAN * camera.scale + cast.y };
      this.#stand(shade, camera, solid, at, "shadow", shadowOf);
    }
    pen.globalAlpha = 0.36;
    pen.drawImage(shade.canvas, 0, 0, camera.width, camera.height);
    pen.globalAlpha = 1;
    for (const { solid, foot } of standing) this.#portray(camera, solid, foot);
    this.#spread(camera, world.fog.pen.canvas);
    this.#drawQuads(camera, sprites);
  }

  drawCalls() {
    return 0;
  }

  dispose() {
    this.pictures.clear();
    this.pixels = 0;
  }

  /**
   * Lays a picture of the land and its margin on the ground.
   * @type {(camera: Camera, image: HTMLCanvasElement) => void}
   */
  #spread(camera, image) {
    const { pen } = this;
    const { width, height } = this.world.land.extent;
    const { scale, cos, sin } = camera;
    const origin = camera.project({ x: -MARGIN, y: -MARGIN });
    pen.save();
    pen.transform(cos * scale, -sin * scale * RISE, sin * scale, cos * scale * RISE, origin.x, origin.y);
    pen.drawImage(image, 0, 0, width, height);
    // Covers the picture's edge, which the fog's own does not quite.
    Object.assign(pen, { strokeStyle: css(this.world.land.biome.beyond), lineWidth: 0.5 }).strokeRect(
      0,
      0,
      width,
      height,
    );
    pen.restore();
  }

  /** @type {(camera: Camera, solid: Solid, foot: Point) => void} */
  #portray(camera, solid, foot) {
    const { scheme } = solid;
    this.#stand(this.pen, camera, solid, foot, scheme.name, (shape, scale) =>
      rasterise(shape, scale, scheme),
    );
  }

  /** @type {(pen: Pen, camera: Camera, solid: Solid, at: Point, variant: string, draw: (shape: Shape, scale: number) => Picture) => void} */
  #stand(pen, camera, { shape, heading, size, tall }, at, variant, draw) {
    const step = ((Math.round(((heading - camera.pose.yaw) / TURN) * ANGLES) % ANGLES) + ANGLES) % ANGLES;
    const squash = Math.ceil(tall * HEIGHTS) / HEIGHTS;
    // Drawn larger than needed and shrunk, which smooths its edges.
    const scale = Math.min(256, 2 ** Math.ceil(Math.log2(camera.scale * Math.max(1.4, density()))));
    const pictures = cached(this.pictures, shape, () => new Map());
    const { image, left, top } = cached(pictures, `${variant} ${step} ${squash} ${scale}`, () => {
      const picture = draw(
        bent(turned(shape, (step * TURN) / ANGLES), ([x, y, z]) => [x, y * squash, z]),
        scale,
      );
      this.pixels += picture.image.width * picture.image.height;
      return picture;
    });
    const zoom = (size * camera.scale) / scale;
    pen.drawImage(image, at.x + left * zoom, at.y + top * zoom, image.width * zoom, image.height * zoom);
  }

  /** @type {(camera: Camera, quads: Quad[]) => void} */
  #drawQuads(camera, quads) {
    const { pen } = this;
    /** @type {(point: Triple) => Point} */
    const project = ([x, z, y]) => camera.project({ x, y, z });
    for (const { texture, centre, along, across, tint, alpha } of quads) {
      const [middle, end, side] = [centre, plus(centre, along), plus(centre, across)].map(project);
      pen.save();
      pen.transform(
        end.x - middle.x,
        end.y - middle.y,
        side.x - middle.x,
        side.y - middle.y,
        middle.x,
        middle.y,
      );
      pen.globalAlpha = Math.min(1, alpha);
      if (tint.shines) pen.globalCompositeOperation = "lighter";
      pen.drawImage(this.#tinted(texture, tint), -1, -1, 2, 2);
      pen.restore();
    }
  }

  /** @type {(texture: Texture, tint: Tint) => HTMLCanvasElement} */
  #tinted(texture, tint) {
    return cached(
      cached(this.textures, tint, () => new Map()),
      texture,
      () => {
        const pen = drawTexture(texture);
        pen.globalCompositeOperation = "source-in";
        pen.fillStyle = css(tint.colour);
        pen.fillRect(-2, -2, 4, 4);
        return pen.canvas;
      },
    );
  }
}
