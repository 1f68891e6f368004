import { newPen } from "../canvas.js";
import { dice, mix3, noise, TURN, times } from "../maths.js";
import { css, rgb, WHITE } from "../palette.js";
import { MARGIN } from "./field.js";

/** @import { Pen } from "../canvas.js" */
/** @import { Colour } from "../palette.js" */
/** @import { Field } from "./field.js" */
/** @import { Land } from "./land.js" */

const MOST_PIXELS = 3072;
const CRYSTAL_BED = rgb(0x6a4f96);

/**
 * The ground seen from straight above, margin included. Both views and the minimap show this one picture.
 * @type {(land: Land) => HTMLCanvasElement}
 */
export function paintGround(land) {
  const { width, height } = land.extent;
  const scale = Math.min(32, Math.floor(MOST_PIXELS / Math.max(width, height)));
  // Thousands of small paths, drawn once, are quicker without the graphics card.
  const pen = newPen(width * scale, height * scale, { alpha: false, willReadFrequently: true });
  pen.setTransform(scale, 0, 0, scale, MARGIN * scale, MARGIN * scale);
  pen.lineCap = "round";
  paintSoil(pen, land);
  if (land.look.dunes) paintDunes(pen, land);
  paintShores(pen, land);
  paintRoads(pen, land);
  paintWater(pen, land);
  pen.strokeStyle = css(WHITE, 0.3);
  pen.lineWidth = 0.07;
  pen.setLineDash([0.5, 0.5]);
  pen.strokeRect(0, 0, land.width, land.height);
  return pen.canvas;
}

/** @type {(pen: Pen, field: Field, level: number, colour: Colour, alpha?: number) => void} */
function flood(pen, field, level, colour, alpha = 1) {
  pen.fillStyle = css(colour, alpha);
  pen.fill(field.above(level));
}

/**
 * Calls `mark` at scattered points, about `perTile` to a tile, with a number from 0 to 1 for variety.
 * @type {(land: Land, perTile: number, seed: number, mark: (x: number, y: number, luck: number) => void) => void}
 */
function scatter({ extent: { width, height } }, perTile, seed, mark) {
  for (let i = 0; i < width * height * perTile; i++) {
    mark(dice(i, seed) * width - MARGIN, dice(i, seed + 1) * height - MARGIN, dice(i, seed + 2));
  }
}

/** @type {(pen: Pen, x: number, y: number, radius: number, style: string) => void} */
function spot(pen, x, y, radius, style) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.ellipse(x, y, radius, radius * 0.75, 0, 0, TURN);
  pen.fill();
}

/** @type {(pen: Pen, x: number, y: number, length: number) => void} */
function ripple(pen, x, y, length) {
  pen.beginPath();
  pen.moveTo(x - length, y);
  pen.bezierCurveTo(x, y - length * 0.5, x, y + length * 0.5, x + length, y);
  pen.stroke();
}

/** @type {(pen: Pen, land: Land) => void} */
function paintSoil(pen, land) {
  const { look } = land;
  pen.fillStyle = css(look.ground);
  pen.fillRect(-MARGIN, -MARGIN, land.extent.width, land.extent.height);
  const patches = land.fieldFrom(
    (x, y) =>
      noise(x * 0.13, y * 0.13) * 0.62 + noise(x * 0.4, y * 0.4) * 0.26 + noise(x * 1.3, y * 1.3) * 0.12,
  );
  for (const level of [0.52, 0.6, 0.7]) flood(pen, patches, level, look.light, 0.3);
  patches.values = patches.values.map((value) => 1 - value);
  for (const level of [0.56, 0.66]) flood(pen, patches, level, look.dark, 0.35);

  /** @type {[import("./land.js").Cover, Colour][]} */
  const beds = [
    ["rough", look.rough],
    ["woods", look.woods],
    ["rock", mix3(look.rock, look.dark, 0.35)],
    ["scrap", look.spoil],
    ["crystal", mix3(CRYSTAL_BED, look.spoil, 0.3)],
  ];
  for (const [cover, colour] of beds) {
    const field = land.fieldOf(cover).blurred(2);
    flood(pen, field, 0.14, colour, 0.3);
    flood(pen, field, 0.36, colour, 0.7);
  }

  const flecks = [css(times(look.dark, 0.85), 0.35), css(mix3(look.light, WHITE, 0.25), 0.4)];
  scatter(land, 2, 10, (x, y, luck) => {
    if (land.wet.at(x, y) < 0.3) spot(pen, x, y, 0.03 + luck * 0.05, flecks[Number(luck < 0.45)]);
  });
  pen.strokeStyle = css(times(look.rough, 0.8), 0.55);
  pen.lineWidth = 0.06;
  scatter(land, 2, 20, (x, y, luck) => {
    if (!look.dunes && land.coverAt(x, y) === "rough") ripple(pen, x, y, 0.08 + luck * 0.12);
  });
}

/**
 * Crests across the rough ground, each with a shaded face, running as the wind has laid them.
 * @type {(pen: Pen, land: Land) => void}
 */
function paintDunes(pen, land) {
  const { look } = land;
  const rough = land.fieldOf("rough").blurred(3);
  /** @type {(lag: number) => Field} */
  const crests = (lag) =>
    land.fieldFrom((x, y) => {
      const depth = rough.at(x, y);
      if (depth < 0.1) return 0;
      const phase = (x * 0.55 + y * 0.8) * 3.1 + noise(x * 0.33, y * 0.33) * 8 + lag;
      return (
        Math.min(1, depth * 1.3) * (0.5 + 0.5 * Math.sin(phase)) * (0.7 + 0.5 * noise(x * 0.5 + 9, y * 0.5))
      );
    });
  const [windward, lee] = [crests(1.5), crests(0)];
  for (const level of [0.4, 0.62]) flood(pen, windward, level, look.light, 0.45);
  flood(pen, lee, 0.66, mix3(look.rough, look.rock, 0.42), 0.65);
}

/** @type {(pen: Pen, land: Land) => void} */
function paintShores(pen, { look, wet }) {
  flood(pen, wet.blurred(2), 0.2, look.shore, 0.3);
  flood(pen, wet, 0.13, look.shore);
}

/** @type {(pen: Pen, land: Land) => void} */
function paintRoads(pen, land) {
  const { look } = land;
  const roads = land.fieldOf("road", "bridge").blurred(3);
  flood(pen, roads, 0.28, look.verge, 0.75);
  flood(pen, roads, 0.37, look.road);
  flood(pen, roads, 0.6, mix3(look.road, WHITE, 0.2), 0.45);
  const grit = css(times(look.road, 0.8), 0.6);
  scatter(land, 4, 30, (x, y, luck) => {
    if (roads.at(x, y) > 0.42) spot(pen, x, y, 0.02 + luck * 0.05, grit);
  });
}

/** @type {(pen: Pen, land: Land) => void} */
function paintWater(pen, land) {
  const { look, wet } = land;
  flood(pen, wet, 0.37, times(look.shore, 0.88));
  flood(pen, wet, 0.46, look.foam);
  flood(pen, wet, 0.53, look.shallows);

  const depth = land.fieldOf("water", "sea", "bridge").blurred(2);
  for (const level of [0.55, 0.68, 0.8, 0.9]) flood(pen, depth, level, look.water, 0.45);
  const offshore = depth.blurred(4);
  offshore.values = offshore.values.map((value, i) => value * depth.values[i]);
  for (const level of [0.6, 0.7, 0.8, 0.9]) flood(pen, offshore, level, look.deep, 0.2);
  const sea = land.fieldOf("sea").blurred(3);
  for (const level of [0.4, 0.55, 0.7]) flood(pen, sea, level, times(look.deep, 0.85), 0.35);

  if (look.molten) {
    const crust = land.fieldFrom((x, y) =>
      Math.min(depth.at(x, y) - 0.1, noise(x * 1.5, y * 1.5) * 0.7 + noise(x * 4, y * 4) * 0.3),
    );
    flood(pen, crust, 0.6, look.shallows, 0.5);
    flood(pen, crust, 0.67, look.foam);
    return;
  }
  const pebble = css(look.shore, 0.5);
  pen.strokeStyle = css(look.foam, 0.22);
  pen.lineWidth = 0.045;
  scatter(land, 3, 40, (x, y, luck) => {
    if (wet.at(x, y) < 0.75) return;
    if (depth.at(x, y) < 0.4) spot(pen, x, y, 0.04 + luck * 0.1, pebble);
    else if (luck < 0.1) ripple(pen, x, y, 0.15 + luck * 2);
  });
}
