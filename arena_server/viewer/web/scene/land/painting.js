import { newPen } from "../canvas.js";
import { mix3, noise, random, TURN, times } from "../maths.js";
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
  if (land.biome.dunes) paintDunes(pen, land);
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
 * @type {(land: Land, perTile: number, seed: number, mark: (x: number, y: number, chance: number) => void) => void}
 */
function scatter({ extent: { width, height } }, perTile, seed, mark) {
  for (let i = 0; i < width * height * perTile; i++) {
    mark(random(i, seed) * width - MARGIN, random(i, seed + 1) * height - MARGIN, random(i, seed + 2));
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
  const { biome } = land;
  pen.fillStyle = css(biome.ground);
  pen.fillRect(-MARGIN, -MARGIN, land.extent.width, land.extent.height);
  const patches = land.fieldFrom(
    (x, y) =>
      noise(x * 0.13, y * 0.13) * 0.62 + noise(x * 0.4, y * 0.4) * 0.26 + noise(x * 1.3, y * 1.3) * 0.12,
  );
  for (const level of [0.52, 0.6, 0.7]) flood(pen, patches, level, biome.light, 0.3);
  patches.values = patches.values.map((value) => 1 - value);
  for (const level of [0.56, 0.66]) flood(pen, patches, level, biome.dark, 0.35);

  /** @type {[import("./land.js").Cover, Colour][]} */
  const beds = [
    ["rough", biome.rough],
    ["woods", biome.woods],
    ["rock", mix3(biome.rock, biome.dark, 0.35)],
    ["scrap", biome.spoil],
    ["crystal", mix3(CRYSTAL_BED, biome.spoil, 0.3)],
  ];
  for (const [cover, colour] of beds) {
    const field = land.fieldOf(cover).blurred(2);
    flood(pen, field, 0.14, colour, 0.3);
    flood(pen, field, 0.36, colour, 0.7);
  }

  const flecks = [css(times(biome.dark, 0.85), 0.35), css(mix3(biome.light, WHITE, 0.25), 0.4)];
  scatter(land, 2, 10, (x, y, chance) => {
    if (land.wet.at(x, y) < 0.3) spot(pen, x, y, 0.03 + chance * 0.05, flecks[Number(chance < 0.45)]);
  });
  pen.strokeStyle = css(times(biome.rough, 0.8), 0.55);
  pen.lineWidth = 0.06;
  scatter(land, 2, 20, (x, y, chance) => {
    if (!biome.dunes && land.coverAt(x, y) === "rough") ripple(pen, x, y, 0.08 + chance * 0.12);
  });
}

/**
 * Crests across the rough ground, each with a shaded face, running as the wind has laid them.
 * @type {(pen: Pen, land: Land) => void}
 */
function paintDunes(pen, land) {
  const { biome } = land;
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
  for (const level of [0.4, 0.62]) flood(pen, windward, level, biome.light, 0.45);
  flood(pen, lee, 0.66, mix3(biome.rough, biome.rock, 0.42), 0.65);
}

/** @type {(pen: Pen, land: Land) => void} */
function paintShores(pen, { biome, wet }) {
  flood(pen, wet.blurred(2), 0.2, biome.shore, 0.3);
  flood(pen, wet, 0.13, biome.shore);
}

/** @type {(pen: Pen, land: Land) => void} */
function paintRoads(pen, land) {
  const { biome } = land;
  const roads = land.fieldOf("road", "bridge").blurred(3);
  flood(pen, roads, 0.28, biome.verge, 0.75);
  flood(pen, roads, 0.37, biome.road);
  flood(pen, roads, 0.6, mix3(biome.road, WHITE, 0.2), 0.45);
  const grit = css(times(biome.road, 0.8), 0.6);
  scatter(land, 4, 30, (x, y, chance) => {
    if (roads.at(x, y) > 0.42) spot(pen, x, y, 0.02 + chance * 0.05, grit);
  });
}

/** @type {(pen: Pen, land: Land) => void} */
function paintWater(pen, land) {
  const { biome, wet } = land;
  flood(pen, wet, 0.37, times(biome.shore, 0.88));
  flood(pen, wet, 0.46, biome.foam);
  flood(pen, wet, 0.53, biome.shallows);

  const depth = land.fieldOf("water", "sea", "bridge").blurred(2);
  for (const level of [0.55, 0.68, 0.8, 0.9]) flood(pen, depth, level, biome.water, 0.45);
  const offshore = depth.blurred(4);
  offshore.values = offshore.values.map((value, i) => value * depth.values[i]);
  for (const level of [0.6, 0.7, 0.8, 0.9]) flood(pen, offshore, level, biome.deep, 0.2);
  const sea = land.fieldOf("sea").blurred(3);
  for (const level of [0.4, 0.55, 0.7]) flood(pen, sea, level, times(biome.deep, 0.85), 0.35);

  if (biome.molten) {
    const crust = land.fieldFrom((x, y) =>
      Math.min(depth.at(x, y) - 0.1, noise(x * 1.5, y * 1.5) * 0.7 + noise(x * 4, y * 4) * 0.3),
    );
    flood(pen, crust, 0.6, biome.shallows, 0.5);
    flood(pen, crust, 0.67, biome.foam);
    return;
  }
  const pebble = css(biome.shore, 0.5);
  pen.strokeStyle = css(biome.foam, 0.22);
  pen.lineWidth = 0.045;
  scatter(land, 3, 40, (x, y, chance) => {
    if (wet.at(x, y) < 0.75) return;
    if (depth.at(x, y) < 0.4) spot(pen, x, y, 0.04 + chance * 0.1, pebble);
    else if (chance < 0.1) ripple(pen, x, y, 0.15 + chance * 2);
  });
}
