import { RISE } from "../camera.js";
import { trace } from "../canvas.js";
import { bearing, clamp, distance, ease, TURN } from "../maths.js";
import { css, DARK, GOLD, TEAM_LIGHTS } from "../palette.js";
import { between, raised } from "../show/places.js";

/** @import { Marker, Moment, Point } from "../../types.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Pen } from "../canvas.js" */
/** @import { Colour } from "../palette.js" */
/** @import { Labels } from "./label.js" */

const STEPS = 20;
/** How far from the middle of the stage a pointer stands, as a share of its size: clear of the minimap. */
const POINTER_REACH = 0.34;

/**
 * The round's orders: an arc from those told to where they were sent. A refused one ends in a cross.
 * @type {(labels: Labels, camera: Camera, moment: Moment) => void}
 */
export function drawMarkers(labels, camera, { markers, seconds }) {
  const { pen } = labels;
  const singledOut = markers.some((marker) => marker.highlighted);
  pen.save();
  pen.lineCap = "round";
  for (const marker of markers.toSorted((a, b) => Number(b.highlighted) - Number(a.highlighted))) {
    const colour = marker.refused ? GOLD : TEAM_LIGHTS[marker.side];
    const width = marker.highlighted ? 3 : 1.6;
    const end = camera.project(marker.to);
    const radius = clamp(end.scale * 0.36, 6, 15);
    pen.globalAlpha = marker.highlighted ? 1 : singledOut ? 0.25 : 1 - 0.8 * ease(0.25, 0.8, marker.progress);
    if (marker.from) {
      const [from, to] = [raised(marker.from, 0.3), raised(marker.to, 0)];
      const arc = Math.min(2, distance(from, to) * 0.1);
      trace(
        pen,
        Array.from({ length: STEPS + 1 }, (_, i) => camera.project(between(from, to, i / STEPS, arc))),
      );
      pen.setLineDash(marker.refused ? [1, 7] : [7, 7]);
      pen.lineDashOffset = marker.refused ? 0 : -seconds * 28;
      outline(pen, colour, width);
      pen.setLineDash([]);
    }
    if (marker.highlighted && !camera.sees(marker.to, -1)) {
      drawPointer(labels, camera, marker, colour);
      continue;
    }
    traceSign(pen, marker, end, radius);
    outline(pen, colour, width + 0.4);
    labels.write(marker.label, { x: end.x, y: end.y - radius - 12 }, colour);
  }
  pen.restore();
}

/**
 * An arrow towards an order that is out of the picture.
 * @type {(labels: Labels, camera: Camera, marker: Marker, colour: Colour) => void}
 */
function drawPointer(labels, camera, marker, colour) {
  const { pen } = labels;
  const { width, height, pose } = camera;
  // A step along the way is projected, since the place itself may be behind the eye.
  const way = bearing(pose, marker.to);
  const step = camera.project({ x: pose.x + Math.cos(way), y: pose.y + Math.sin(way) });
  const [across, down] = [step.x - width / 2, step.y - height / 2];
  const stretch = POINTER_REACH / Math.hypot(across / width, down / height);
  const at = { x: width / 2 + across * stretch, y: height / 2 + down * stretch };
  const angle = Math.atan2(down, across);
  const corners = [
    [0, 20],
    [2.4, 16],
    [Math.PI, 5],
    [-2.4, 16],
  ];
  trace(
    pen,
    corners.map(([turn, out]) => ({
      x: at.x + Math.cos(angle + turn) * out,
      y: at.y + Math.sin(angle + turn) * out,
    })),
  );
  pen.closePath();
  Object.assign(pen, { strokeStyle: css(DARK, 0.85), lineWidth: 4, lineJoin: "round" }).stroke();
  Object.assign(pen, { fillStyle: css(colour) }).fill();
  labels.write(marker.label, { x: at.x, y: at.y - Math.sign(down || 1) * 30 }, colour);
}

/** @type {(pen: Pen, colour: Colour, lineWidth: number) => void} */
function outline(pen, colour, lineWidth) {
  Object.assign(pen, { strokeStyle: css(DARK, 0.3), lineWidth: lineWidth + 1.5 }).stroke();
  Object.assign(pen, { strokeStyle: css(colour), lineWidth }).stroke();
}

/** @type {(pen: Pen, marker: Marker, at: Point, radius: number) => void} */
function traceSign(pen, { verb, refused }, { x, y }, radius) {
  /** @type {(start: number, from: number, to: number) => void} */
  const spokes = (start, from, to) => {
    for (let angle = start; angle < TURN; angle += TURN / 4) {
      const [across, down] = [Math.cos(angle) * radius, Math.sin(angle) * radius * RISE];
      pen.moveTo(x + across * from, y + down * from);
      pen.lineTo(x + across * to, y + down * to);
    }
  };
  pen.beginPath();
  if (refused) return spokes(TURN / 8, 0, 1.1);
  if (verb === "build") return pen.rect(x - radius, y - radius * RISE, radius * 2, radius * 2 * RISE);
  pen.ellipse(x, y, radius, radius * RISE, 0, 0, TURN);
  if (verb.startsWith("attack") || verb === "calldown") spokes(0, 0.55, 1.4);
}
