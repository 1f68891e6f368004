import { bearing, distance, swing } from "./maths.js";

/** @import { Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/** Pixels that a press may wander and still be a click. */
const SLIP = 6;
/** The same for an order, which is often given with the mouse still moving. */
const HASTY_SLIP = 16;
const TURN_PER_PIXEL = 0.006;

/**
 * Drag to pan, right-drag or shift-drag to turn, and scroll to zoom; two fingers do all three.
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {{steered(): void, clicked(pixel: Point, event: PointerEvent): void}} tell
 * @param {boolean} leftIsTaken if so, the mouse's other buttons pan and click
 */
export function attachControls(surface, camera, tell, leftIsTaken) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let dragging = false;

  /** @type {(event: MouseEvent) => Point} */
  const pixelOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  /**
   * Zooms and turns so that the ground which was under `from` ends up under `to`.
   * @type {(from: Point, to: Point, zoom?: number, turn?: number) => void}
   */
  const carry = (from, to, zoom = 1, turn = 0) => {
    const held = camera.groundAt(from);
    camera.jump({ span: camera.pose.span / zoom, yaw: camera.pose.yaw + turn });
    const under = camera.groundAt(to);
    camera.jump({ x: camera.pose.x + held.x - under.x, y: camera.pose.y + held.y - under.y });
    tell.steered();
  };

  surface.addEventListener("pointerdown", (event) => {
    if (leftIsTaken && event.button === 0 && event.pointerType === "mouse") return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    dragging = pointers.size > 1;
  });

  surface.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = pixelOf(event);
    if (!from || (!dragging && distance(from, to) < (leftIsTaken ? HASTY_SLIP : SLIP))) return;
    dragging = true;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pixel) => pixel !== to);
    if (other) {
      const zoom = Math.max(1, distance(other, to)) / Math.max(1, distance(other, from));
      const now = bearing(other, to);
      carry(other, other, zoom, swing(now, bearing(other, from), 1) - now);
    } else if (event.shiftKey || (event.buttons > 1 && !leftIsTaken)) {
      const middle = { x: camera.width / 2, y: camera.height / 2 };
      carry(middle, middle, 1, (to.x - from.x) * TURN_PER_PIXEL);
    } else {
      carry(from, to);
    }
  });

  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !dragging && (event.button === 0 || leftIsTaken))
      tell.clicked(pixelOf(event), event);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as small scrolls with the control key down.
      carry(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)));
    },
    { passive: false },
  );
}
