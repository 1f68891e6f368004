import * as THREE from "#three";
import { newPen } from "../canvas.js";
import { drawTexture, TEXTURE_NAMES, TEXTURE_PIXELS } from "../show/textures.js";
import { textureOf } from "./lighting.js";

/** @import { Quad } from "../show/frame.js" */

/** Each quad's numbers, in order. `style` is its texture, and 1 if it covers what is behind or 0 if it shines. */
const LAYOUT = { centre: 3, along: 3, across: 3, tint: 4, style: 2 };
const STRIDE = 15;

export function textureAtlas() {
  const pen = newPen(TEXTURE_PIXELS * TEXTURE_NAMES.length, TEXTURE_PIXELS);
  for (const [i, texture] of TEXTURE_NAMES.entries())
    pen.drawImage(drawTexture(texture).canvas, i * TEXTURE_PIXELS, 0);
  // Smaller copies would blur each texture into its neighbours, and a thin streak into nothing.
  return textureOf(pen.canvas, { generateMipmaps: false, minFilter: THREE.LinearFilter });
}

/** Any number of textures in one draw call. */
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
        attribute vec4 tint;
        attribute vec2 style;
        varying vec2 onAtlas;
        varying vec4 colour;
        void main() {
          onAtlas = vec2((style.x + uv.x) / ${TEXTURE_NAMES.length}.0, uv.y);
          colour = vec4(tint.rgb, style.y) * min(tint.a, 1.0);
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
    quads.forEach(({ centre, along, across, tint, alpha, texture }, i) => {
      this.#buffer.set(
        [
          ...centre,
          ...along,
          ...across,
          ...tint.colour,
          alpha,
          TEXTURE_NAMES.indexOf(texture),
          tint.shines ? 0 : 1,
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
