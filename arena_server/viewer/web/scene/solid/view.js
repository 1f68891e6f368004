import * as THREE from "#three";
import { FIELD_OF_VIEW } from "../camera.js";
import { density } from "../canvas.js";
import { LAYERS, textureOf } from "./lighting.js";
import { Quads, textureAtlas } from "./quads.js";
import { Solids } from "./solids.js";
import { Sun } from "./sun.js";
import { terrainOf } from "./terrain.js";

/** @import { World } from "../scene.js" */
/** @import { Frame } from "../show/frame.js" */

/** The battlefield in 3D. */
export class SolidView {
  eye = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  sun = new Sun();
  /** @type {Uint8Array | null | undefined} The sight that the fog's texture shows. */
  sight;

  /**
   * @param {World} world
   * @param {WebGL2RenderingContext} context
   */
  constructor(world, context) {
    this.world = world;
    this.canvas = /** @type {HTMLCanvasElement} */ (context.canvas);
    this.renderer = new THREE.WebGLRenderer({ canvas: this.canvas, context });
    this.renderer.shadowMap.enabled = true;
    // Colours pass through as they are, so that they match the 2D view's.
    this.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    this.renderer.setClearColor(new THREE.Color(...world.land.biome.beyond));
    // Left to itself, the count of draw calls can leave out the shadows'.
    this.renderer.info.autoReset = false;

    const fog = textureOf(world.fog.pen.canvas, { generateMipmaps: false, minFilter: THREE.LinearFilter });
    this.uniforms = { fog: { value: fog }, seconds: { value: 0 } };
    const atlas = textureAtlas();
    this.floors = new Solids(world.land, this.uniforms, LAYERS.floors);
    this.solids = new Solids(world.land, this.uniforms, LAYERS.solids);
    this.decals = new Quads(atlas, LAYERS.decals);
    this.sprites = new Quads(atlas, LAYERS.sprites);
    this.scene = new THREE.Scene().add(
      this.sun,
      terrainOf(world, this.uniforms),
      this.floors,
      this.decals,
      this.solids,
      this.sprites,
    );
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { camera } = frame;
    const { renderer, eye, uniforms } = this;
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * density()));
    if (this.canvas.width !== width || this.canvas.height !== height) renderer.setSize(width, height, false);

    const target = new THREE.Vector3(camera.pose.x, 0, camera.pose.y);
    eye.position
      .set(...frame.back)
      .multiplyScalar(camera.range)
      .add(target);
    eye.lookAt(target);
    Object.assign(eye, {
      aspect: camera.width / camera.height,
      near: camera.range / 5,
      far: camera.range * 2,
    }).updateProjectionMatrix();
    this.sun.shineOn(camera);

    if (this.sight !== this.world.fog.sight) uniforms.fog.value.needsUpdate = true;
    this.sight = this.world.fog.sight;
    uniforms.seconds.value = frame.seconds;
    this.floors.show(frame.floors);
    this.solids.show(frame.solids);
    this.decals.show(frame.decals);
    this.sprites.show(frame.sprites);
    renderer.info.reset();
    renderer.render(this.scene, eye);
  }

  drawCalls() {
    return this.renderer.info.render.calls;
  }

  dispose() {
    this.renderer.dispose();
    // Frees every buffer and texture at once, and the context too: a page may hold only a few.
    this.renderer.forceContextLoss();
  }
}
