import { clamp, mix, swing } from "./maths.js";

/** @import { Point } from "../types.js" */
/** @typedef {Point & {z: number}} Place a point of the map, and a height above it */
/** @typedef {Point & {span: number, yaw: number}} Pose `span` is the tiles across a square of the stage's area */

const PITCH = 0.86;
export const RISE = Math.sin(PITCH);
export const LEAN = Math.cos(PITCH);
export const FIELD_OF_VIEW = 28;
/** Shows two walls of every building, and lays the way from base to base along a wide screen. */
export const USUAL_YAW = -Math.PI / 9;
const CLOSEST = 6;

/** Where the picture is taken from, for the 3D view and, without perspective, the 2D one. */
export class Camera {
  width = 1;
  height = 1;
  /** CSS pixels to a tile, in the middle of the picture. */
  scale = 1;
  /** How far the eye is from what it looks at, in tiles. */
  range = 1;
  cos = 1;
  sin = 0;

  /**
   * @param {{width: number, height: number}} map
   * @param {boolean} perspective
   */
  constructor(map, perspective) {
    this.map = map;
    this.perspective = perspective;
    /** @type {Pose} */
    this.pose = { x: map.width / 2, y: map.height / 2, span: 20, yaw: USUAL_YAW };
    this.goal = this.pose;
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.#setPose(this.pose);
  }

  /** @type {(change: Partial<Pose>) => void} */
  head(change) {
    const { x, y, span, yaw } = { ...this.goal, ...change };
    this.goal = {
      x: clamp(x, 0, this.map.width),
      y: clamp(y, 0, this.map.height),
      span: clamp(span, CLOSEST, this.wholeMap().span * 1.15),
      yaw,
    };
  }

  /** @type {(change: Partial<Pose>) => void} */
  jump(change) {
    this.head({ ...this.pose, ...change });
    this.#setPose(this.goal);
  }

  /**
   * Moves towards the goal, about two thirds of the way in `lag` seconds, and says whether any way is left.
   * @type {(elapsed: number, lag: number) => boolean}
   */
  glide(elapsed, lag) {
    const share = 1 - Math.exp(-elapsed / lag);
    const { pose, goal } = this;
    const next = {
      x: mix(pose.x, goal.x, share),
      y: mix(pose.y, goal.y, share),
      span: mix(pose.span, goal.span, share),
      yaw: swing(pose.yaw, goal.yaw, share),
    };
    const turnLeft = swing(next.yaw, goal.yaw, 1) - next.yaw;
    const left = Math.hypot(goal.x - next.x, goal.y - next.y, goal.span - next.span, turnLeft * next.span);
    const moving = left > next.span / 1000;
    this.#setPose(moving ? next : goal);
    return moving;
  }

  /** @returns {Pose} */
  wholeMap() {
    const { width, height } = this.map;
    // Perspective widens the near edge and draws the far one in.
    const [wider, nearer] = this.perspective ? [1.25, 0.09] : [1.05, 0];
    const scale = Math.min(this.width / (width * wider), this.height / (height * RISE * 1.14));
    const span = Math.sqrt(this.width * this.height) / scale;
    return { x: width / 2, y: height * (0.5 + nearer), span, yaw: 0 };
  }

  /**
   * Where a place is in the picture, the pixels to a tile there, and how much nearer it is than the middle.
   * @type {(place: Point & {z?: number}) => Point & {scale: number, near: number}}
   */
  project({ x, y, z = 0 }) {
    const right = (x - this.pose.x) * this.cos + (y - this.pose.y) * this.sin;
    const down = (y - this.pose.y) * this.cos - (x - this.pose.x) * this.sin;
    const near = down * LEAN + z * RISE;
    const scale = this.perspective
      ? (this.scale * this.range) / Math.max(0.1, this.range - near)
      : this.scale;
    return {
      x: this.width / 2 + right * scale,
      y: this.height / 2 + (down * RISE - z * LEAN) * scale,
      scale,
      near,
    };
  }

  /**
   * The point of the ground under a pixel.
   * @type {(pixel: Point) => Point}
   */
  groundAt(pixel) {
    const across = (pixel.x - this.width / 2) / this.scale;
    // A drag can leave the stage, and above the horizon there is no ground.
    const below = Math.max(pixel.y - this.height / 2, -this.height) / this.scale;
    const bend = this.perspective ? LEAN / this.range : 0;
    const down = below / (RISE + below * bend);
    const right = across * (1 - down * bend);
    return {
      x: this.pose.x + right * this.cos - down * this.sin,
      y: this.pose.y + right * this.sin + down * this.cos,
    };
  }

  /** The ground under the picture's four corners. */
  footprint() {
    const corners = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    return corners.map(([x, y]) => this.groundAt({ x: x * this.width, y: y * this.height }));
  }

  /**
   * Whether anything within `reach` tiles of a point can be in the picture.
   * @type {(point: Point, reach: number) => boolean}
   */
  sees(point, reach) {
    const { x, y, scale } = this.project(point);
    const slack = reach * scale;
    return x > -slack && y > -slack && x < this.width + slack && y < this.height + slack;
  }

  seesWholeMap() {
    const { width, height } = this.map;
    return [0, width].every((x) => [0, height].every((y) => this.sees({ x, y }, 0)));
  }

  /** @param {Pose} pose */
  #setPose(pose) {
    this.pose = pose;
    this.cos = Math.cos(pose.yaw);
    this.sin = Math.sin(pose.yaw);
    this.scale = Math.sqrt(this.width * this.height) / pose.span;
    this.range = this.height / this.scale / 2 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  }
}
