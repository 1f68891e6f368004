import * as THREE from "#three";
import { MARGIN } from "../land/field.js";
import { SKYLIGHT, SUN, SUNLIGHT } from "../palette.js";

/** @import { Land } from "../land/land.js" */
/** @typedef {Record<string, {value: unknown}>} Uniforms */

/** The order of drawing. */
export const LAYERS = { terrain: 0, floors: 1, decals: 2, solids: 3, sprites: 4 };

/** @type {(values: number[]) => string} */
export const vec3 = (values) => `vec3(${values.map((value) => value.toFixed(4)).join(", ")})`;

/**
 * A material lit as the 2D view lights its sprites, with shadows and under the fog. `vertex` and `fragment` each
 * define `void paint()`; the fragment's calls `finish` with its colour, its normal and how much it glows.
 * @type {(land: Land, uniforms: Uniforms, vertex: string, fragment: string) => THREE.ShaderMaterial}
 */
export const litMaterial = ({ extent, biome }, uniforms, vertex, fragment) =>
  new THREE.ShaderMaterial({
    lights: true,
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), ...uniforms },
    vertexShader: `
      #include <common>
      #include <shadowmap_pars_vertex>
      varying vec2 onLand;
      ${vertex}
      void main() {
        #include <beginnormal_vertex>
        #include <defaultnormal_vertex>
        #include <begin_vertex>
        #include <project_vertex>
        #include <worldpos_vertex>
        #include <shadowmap_vertex>
        onLand = (worldPosition.xz + ${MARGIN}.0) / vec2(${extent.width}, ${extent.height});
        paint();
      }`,
    fragmentShader: `
      #include <common>
      #include <packing>
      #include <lights_pars_begin>
      #include <shadowmap_pars_fragment>
      #include <shadowmask_pars_fragment>
      uniform sampler2D fog;
      varying vec2 onLand;
      void finish(vec3 colour, vec3 normal, float glow) {
        float sun = max(dot(normal, ${vec3(SUN)}), 0.0) * getShadowMask();
        vec3 light = ${vec3(SKYLIGHT)} * (1.0 + 0.1 * (1.0 - abs(normal.y))) + ${vec3(SUNLIGHT)} * sun;
        vec3 lit = colour * mix(light, vec3(1.05), glow);
        gl_FragColor = vec4(mix(lit, ${vec3(biome.beyond)}, texture2D(fog, onLand).a), 1.0);
      }
      ${fragment}
      void main() { paint(); }`,
  });

/** @type {(canvas: HTMLCanvasElement, settings?: Partial<THREE.Texture>) => THREE.Texture} */
export const textureOf = (canvas, settings = {}) =>
  Object.assign(new THREE.CanvasTexture(canvas), { flipY: false }, settings);
