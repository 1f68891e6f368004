import { newPen, trace } from "../canvas.js";
import { random, TURN } from "../maths.js";

/** @import { Pen } from "../canvas.js" */

/** @type {(pen: Pen, stops: [offset: number, alpha: number][]) => void} */
function radial(pen, stops) {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (const [offset, alpha] of stops) gradient.addColorStop(offset, `rgb(255 255 255 / ${alpha})`);
  pen.fillStyle = gradient;
}

/** @type {(stops: [number, number][]) => (pen: Pen) => void} */
const round = (stops) => (pen) => {
  radial(pen, stops);
  pen.fillRect(-1, -1, 2, 2);
};

/** @type {(points: number, inner: number, stops: [number, number][]) => (pen: Pen) => void} */
const spiky = (points, inner, stops) => (pen) => {
  radial(pen, stops);
  const corners = Array.from({ length: points * 2 }, (_, i) => {
    const [angle, radius] = [(TURN * i) / points / 2, (i % 2 ? inner : 1) * (0.7 + random(i, points) * 0.3)];
    return { x: Math.cos(angle) * radius, y: Math.sin(angle) * radius };
  });
  trace(pen, corners);
  pen.fill();
};

/** White marks, from -1 to 1 each way, out of which every flat effect is made. */
const TEXTURES = {
  glow: round([
    [0, 1],
    [0.25, 0.55],
    [0.6, 0.14],
    [1, 0],
  ]),
  puff: round([
    [0, 1],
    [0.55, 0.8],
    [1, 0],
  ]),
  disc: round([
    [0, 0.35],
    [0.8, 0.6],
    [0.96, 1],
    [1, 0],
  ]),
  ring: round([
    [0.8, 0],
    [0.85, 1],
    [0.95, 1],
    [1, 0],
  ]),
  wave: round([
    [0.45, 0],
    [0.85, 0.45],
    [0.95, 1],
    [1, 0],
  ]),
  flash: spiky(7, 0.3, [
    [0, 1],
    [1, 0.8],
  ]),
  scorch: spiky(17, 0.9, [
    [0, 1],
    [0.4, 0.8],
    [0.8, 0],
  ]),
  /** @param {Pen} pen */
  line(pen) {
    pen.fillStyle = "white";
    pen.beginPath();
    pen.roundRect(-1, -0.8, 2, 1.6, 0.1);
    pen.fill();
  },
  /** @param {Pen} pen */
  beam(pen) {
    const gradient = pen.createLinearGradient(0, -1, 0, 1);
    for (const [i, alpha] of [0, 0.3, 1, 0.3, 0].entries())
      gradient.addColorStop(i / 4, `rgb(255 255 255 / ${alpha})`);
    pen.fillStyle = gradient;
    pen.fillRect(-1, -1, 2, 2);
  },
};

/** @typedef {keyof typeof TEXTURES} Texture */

export const TEXTURE_NAMES = /** @type {Texture[]} */ (Object.keys(TEXTURES));
export const TEXTURE_PIXELS = 128;

/** @type {(texture: Texture) => Pen} */
export function drawTexture(texture) {
  const pen = newPen(TEXTURE_PIXELS);
  // A clear border keeps neighbours in an atlas from bleeding into each other.
  const half = TEXTURE_PIXELS / 2;
  pen.setTransform(half - 2, 0, 0, half - 2, half, half);
  TEXTURES[texture](pen);
  return pen;
}
