import * as THREE from "#three";
import { newPen } from "../canvas.js";
import { drawStamp, STAMP_NAMES, STAMP_PIXELS } from "../show/stamps.js";
import { textureOf } from "./lighting.js";

/** @import { Quad } from "../show/brush.js" */

/** Each quad's numbers, in order. `style` is its stamp, and 1 if it covers what is behind or 0 if it shines. */
const LAYOUT = { centre: 3, along: 3, across: 3, ink: 4, style: 2 };
const STRIDE = 15;

export function stampAtlas() {
  const pen = newPen(STAMP_PIXELS * STAMP_NAMES.length, STAMP_PIXELS);
  for (const [i, stamp] of STAMP_NAMES.entries()) pen.drawImage(drawStamp(stamp).canvas, i * STAMP_PIXELS, 0);
  // Smaller copies would blur each stamp into its neighbours, and a thin streak into nothing.
  return textureOf(pen.canvas, { generateMipmaps: false, minFilter: THREE.LinearFilter });
}

/** Any number of stamps in one draw call. */
export class Quads extends THREE.Mesh {
  #buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(0), STRIDE);

  /**
   * @param {THREE.Texture} atlas
   * @param {number} layer they cover all of the lower layers, near or far, so the ground never cuts one off
   */
  constructor(atlas, layer) {
    const material = new THREE.ShaderMaterial({
      uniforms: { atlas: { value: atlas } },
      vertexShader: `
        attribute vec3 centre, along, across;
        attribute vec4 ink;
        attribute vec2 style;
        varying vec2 onAtlas;
        varying vec4 colour;
        void main() {
          onAtlas = vec2((style.x + uv.x) / ${STAMP_NAMES.length}.0, uv.y);
          colour = vec4(ink.rgb, style.y) * min(ink.a, 1.0);
          gl_Position = projectionMatrix * viewMatrix * vec4(centre + along * position.x + across * position.y, 1.0);
        }`,
      fragmentShader: `
        uniform sampler2D atlas;
        varying vec2 onAtlas;
        varying vec4 colour;
        void main() { gl_FragColor = colour * texture2D(atlas, onAtlas).a; }`,
      blending: THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      side: THREE.DoubleSide,
      depthTest: false,
      depthWrite: false,
    });
    super(new THREE.InstancedBufferGeometry(), material);
    this.frustumCulled = false;
    this.renderOrder = layer;
  }

  /** @param {Quad[]} quads */
  show(quads) {
    if (quads.length > this.#buffer.count) this.#makeRoom(quads.length * 2);
    quads.forEach(({ centre, along, across, ink, alpha, stamp }, i) => {
      this.#buffer.set(
        [
          ...centre,
          ...along,
          ...across,
          ...ink.colour,
          alpha,
          STAMP_NAMES.indexOf(stamp),
          ink.shines ? 0 : 1,
        ],
        i * STRIDE,
      );
    });
    this.#buffer.needsUpdate = true;
    Object.assign(this.geometry, { instanceCount: quads.length });
    this.visible = quads.length > 0;
  }

  /** @param {number} room */
  #makeRoom(room) {
    const { index, attributes } = new THREE.PlaneGeometry(2, 2);
    this.geometry.dispose();
    this.geometry = Object.assign(new THREE.InstancedBufferGeometry(), { index, attributes });
    this.#buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(room * STRIDE), STRIDE);
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      this.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#buffer, size, offset));
      offset += size;
    }
  }
}
