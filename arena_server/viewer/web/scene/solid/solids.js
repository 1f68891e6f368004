import * as THREE from "#three";
import { cached } from "../maths.js";
import { trianglesOf } from "../shapes/solids.js";
import { litMaterial } from "./lighting.js";

/** @import { Land } from "../land/land.js" */
/** @import { Shape } from "../shapes/solids.js" */
/** @import { Solid } from "../show/frame.js" */
/** @import { Uniforms } from "./lighting.js" */

const VERTEX = `
  attribute vec3 tint, team;
  attribute vec2 finishes;
  attribute vec4 wash;
  varying vec4 colourAndGlow;
  varying vec3 facing;
  void paint() {
    vec3 colour = mix(tint * mix(vec3(1.0), team, finishes.x), wash.rgb, wash.a);
    float glow = finishes.y * (1.0 - wash.a);
    colourAndGlow = vec4(colour, glow);
    facing = normalize(mat3(instanceMatrix) * normal);
  }`;

const FRAGMENT = `
  varying vec4 colourAndGlow;
  varying vec3 facing;
  void paint() { finish(colourAndGlow.rgb, facing, colourAndGlow.a); }`;

/** @type {(shape: Shape, room: number, material: THREE.Material) => THREE.InstancedMesh} */
function batchOf(shape, room, material) {
  const faces = trianglesOf(shape);
  /** @type {(size: number, read: (face: typeof faces[number], corner: number) => number[]) => THREE.BufferAttribute} */
  const attribute = (size, read) => {
    const values = new Float32Array(faces.length * 3 * size);
    for (let i = 0; i < faces.length * 3; i++) values.set(read(faces[Math.floor(i / 3)], i % 3), i * size);
    return new THREE.BufferAttribute(values, size);
  };
  const geometry = new THREE.BufferGeometry()
    .setAttribute(
      "position",
      attribute(3, ({ corners }, corner) => corners[corner]),
    )
    .setAttribute(
      "normal",
      attribute(3, ({ normal }) => normal),
    )
    .setAttribute(
      "tint",
      attribute(3, ({ paint }) => paint.colour),
    )
    .setAttribute(
      "finishes",
      attribute(2, ({ paint }) => [paint.team ? 1 : 0, paint.glows ? 1 : 0]),
    )
    .setAttribute("team", new THREE.InstancedBufferAttribute(new Float32Array(room * 3), 3))
    .setAttribute("wash", new THREE.InstancedBufferAttribute(new Float32Array(room * 4), 4));
  const castShadow = shape.some((face) => !face.paint.glows);
  return Object.assign(new THREE.InstancedMesh(geometry, material, room), {
    castShadow,
    receiveShadow: true,
    frustumCulled: false,
  });
}

/** Everything that has a shape: one instanced mesh, and so one draw call a pass, for each shape in view. */
export class Solids extends THREE.Group {
  /** @type {Map<Shape, THREE.InstancedMesh>} */
  #batches = new Map();

  /**
   * @param {Land} land
   * @param {Uniforms} uniforms
   * @param {number} layer lower layers are drawn first
   */
  constructor(land, uniforms, layer) {
    super();
    this.layer = layer;
    this.material = litMaterial(land, uniforms, VERTEX, FRAGMENT);
    // Shapes have no undersides to cast a shadow with.
    this.material.shadowSide = THREE.FrontSide;
  }

  /** @param {Solid[]} solids */
  show(solids) {
    /** @type {Map<Shape, Solid[]>} */
    const byShape = new Map();
    for (const solid of solids) cached(byShape, solid.shape, () => []).push(solid);
    for (const batch of this.#batches.values()) batch.visible = false;
    const matrix = new THREE.Matrix4();
    for (const [shape, alike] of byShape) {
      const batch = this.#batchFor(shape, alike.length);
      const { team, wash } = batch.geometry.attributes;
      alike.forEach(({ at, heading, size, scheme, tall }, i) => {
        const [cos, sin] = [Math.cos(heading) * size, Math.sin(heading) * size];
        batch.setMatrixAt(
          i,
          matrix.set(cos, 0, -sin, at.x, 0, size * tall, 0, at.z, sin, 0, cos, at.y, 0, 0, 0, 1),
        );
        team.setXYZ(i, ...scheme.team);
        wash.setXYZW(i, ...scheme.wash, scheme.washed);
      });
      Object.assign(batch, { visible: true, count: alike.length });
      for (const attribute of [batch.instanceMatrix, team, wash]) attribute.needsUpdate = true;
    }
  }

  /** @type {(shape: Shape, count: number) => THREE.InstancedMesh} */
  #batchFor(shape, count) {
    const old = this.#batches.get(shape);
    if (old && old.instanceMatrix.count >= count) return old;
    old?.removeFromParent().geometry.dispose();
    old?.dispose();
    const batch = batchOf(shape, count * 2 + 16, this.material);
    batch.renderOrder = this.layer;
    this.#batches.set(shape, batch);
    this.add(batch);
    return batch;
  }
}
