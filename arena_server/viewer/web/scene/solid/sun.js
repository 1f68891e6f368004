import * as THREE from "#three";
import { distance } from "../maths.js";
import { SUN } from "../palette.js";

/** @import { Camera } from "../camera.js" */

const PIXELS = 2048;
const FAR_OFF = 150;

/** Casts the shadows, over just the ground in view so that they stay sharp close up. */
export class Sun extends THREE.DirectionalLight {
  #facing = new THREE.Quaternion().setFromRotationMatrix(
    new THREE.Matrix4().lookAt(new THREE.Vector3(...SUN), new THREE.Vector3(), this.up),
  );

  constructor() {
    super();
    this.castShadow = true;
    this.shadow.mapSize.set(PIXELS, PIXELS);
    this.shadow.camera.far = FAR_OFF * 2;
  }

  /** @param {Camera} camera */
  shineOn(camera) {
    const corners = camera.footprint();
    const middle = {
      x: (corners[0].x + corners[1].x + corners[2].x + corners[3].x) / 4,
      y: (corners[0].y + corners[1].y + corners[2].y + corners[3].y) / 4,
    };
    const needed = Math.min(FAR_OFF, Math.max(...corners.map((corner) => distance(corner, middle))) + 1);
    // The size goes in steps and the centre by whole texels, or shadows would crawl as the camera glides.
    const reach = 1.25 ** Math.ceil(Math.log(needed) / Math.log(1.25));
    const texel = (2 * reach) / PIXELS;
    const centre = this.target.position.set(middle.x, 0, middle.y);
    centre.applyQuaternion(this.#facing.clone().invert()).divideScalar(texel).round();
    centre.multiplyScalar(texel).applyQuaternion(this.#facing);
    this.target.updateMatrixWorld();
    this.position
      .set(...SUN)
      .multiplyScalar(FAR_OFF)
      .add(centre);
    this.shadow.normalBias = texel * 1.5;
    Object.assign(this.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
    }).updateProjectionMatrix();
  }
}
