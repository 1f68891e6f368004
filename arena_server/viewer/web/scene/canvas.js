/** @import { Point } from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(width: number, height?: number, settings?: CanvasRenderingContext2DSettings) => Pen} */
export function newPen(width, height = width, settings = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d", settings));
}

/** Device pixels to a CSS pixel. Beyond two, nobody sees the difference and a phone pays for it. */
export const density = () => Math.min(2, devicePixelRatio);

/** @type {(canvas: HTMLCanvasElement, parent: HTMLElement) => void} */
export function fill(canvas, parent) {
  canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%;touch-action:none";
  parent.append(canvas);
}

/**
 * Blanks a canvas, at the size of so many CSS pixels, and sets its pen to draw in those.
 * @type {(pen: Pen, size: {width: number, height: number}) => void}
 */
export function wipe(pen, size) {
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * density()));
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.reset();
  // Chromium can drop a frame that only clears an accelerated canvas, and go on showing the one before.
  pen.fillStyle = "#00000001";
  pen.fillRect(0, 0, 1, 1);
  pen.fillStyle = "#000";
  pen.scale(density(), density());
}

/**
 * Begins a path through the points.
 * @type {(pen: Pen, points: Point[]) => void}
 */
export function trace(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}
