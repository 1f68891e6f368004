import * as THREE from "#three";
import { MARGIN } from "../land/field.js";
import { ease, random } from "../maths.js";
import { LAYERS, litMaterial, textureOf, vec3 } from "./lighting.js";

/** @import { Land } from "../land/land.js" */
/** @import { World } from "../scene.js" */
/** @import { Uniforms } from "./lighting.js" */

/** The width of a facet, in tiles. */
const FACET = 0.9;

/** @type {(land: Land) => THREE.BufferGeometry} */
function facetsOf(land) {
  const { width, height } = land.extent;
  const geometry = new THREE.PlaneGeometry(
    width,
    height,
    Math.ceil(width / FACET),
    Math.ceil(height / FACET),
  );
  geometry.rotateX(-Math.PI / 2).translate(width / 2 - MARGIN, 0, height / 2 - MARGIN);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const x = position.getX(i) + (random(i, 1) - 0.5) * FACET * 0.55;
    const y = position.getZ(i) + (random(i, 2) - 0.5) * FACET * 0.55;
    const uneven = (land.coverAt(x, y) === "rough" ? 0.16 : 0.06) * (1 - ease(0, 0.4, land.wet.at(x, y)));
    position.setXYZ(i, x, land.heightAt(x, y) + (random(i, 3) - 0.7) * uneven, y);
  }
  return geometry;
}

/** @type {(bytes: Uint8Array, width: number, settings?: Partial<THREE.Texture>) => THREE.Texture} */
const greyTexture = (bytes, width, settings = {}) =>
  Object.assign(
    new THREE.DataTexture(bytes, width, bytes.length / width, THREE.RedFormat),
    { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true },
    settings,
  );

/** @type {(land: Land) => string} */
const surfaceOf = ({ biome }) =>
  biome.molten
    ? `colour *= 0.82 + 0.4 * swell; glow = liquid;`
    : `float surf = smoothstep(0.75, 1.0, sin(wet * 22.0 + seconds * 1.6 + swell * 5.0)) * smoothstep(0.92, 0.55, wet);
       float glint = smoothstep(0.035, 0.0, abs(swell - 0.68));
       colour = mix(colour * (0.95 + 0.1 * swell), ${vec3(biome.foam)}, surf * 0.45 + glint * 0.14);`;

/**
 * The ground and the water on it, as one faceted sheet.
 * @type {(world: World, uniforms: Uniforms) => THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial>}
 */
export function terrainOf({ land, ground }, uniforms) {
  const repeating = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
  const material = litMaterial(
    land,
    {
      ...uniforms,
      ground: { value: textureOf(ground) },
      wetness: {
        value: greyTexture(new Uint8Array(land.wet.values.map((wet) => wet * 254 + 0.5)), land.wet.columns),
      },
      grain: {
        value: greyTexture(
          Uint8Array.from({ length: 64 * 64 }, (_, i) => random(i, 4) * 256),
          64,
          repeating,
        ),
      },
    },
    `varying vec3 place;
     void paint() { place = position; }`,
    `uniform sampler2D ground, wetness, grain;
     uniform float seconds;
     varying vec3 place;
     void paint() {
       vec3 painted = texture2D(ground, onLand, -0.5).rgb;
       vec3 colour = painted;
       vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
       float wet = texture2D(wetness, onLand).r;
       float liquid = smoothstep(0.44, 0.52, wet);
       float glow = 0.0;
       if (wet > 0.44) {
         vec2 drift = vec2(seconds * 0.004, 0.0);
         float swell = 0.5 * (textureLod(grain, place.xz * vec2(0.014, 0.03) + drift, 0.0).r
           + textureLod(grain, mat2(0.02, 0.012, -0.02, 0.03) * place.xz - drift.yx, 0.0).r);
         ${surfaceOf(land)}
       }
       ${land.biome.molten ? "painted += vec3(0.6, 0.14, 0.0) * wet;" : ""}
       finish(mix(painted, colour, liquid), mix(normal, vec3(0.0, 1.0, 0.0), liquid), glow);
     }`,
  );
  return Object.assign(new THREE.Mesh(facetsOf(land), material), {
    receiveShadow: true,
    renderOrder: LAYERS.terrain,
  });
}
