/** @import { Point } from "../../types.js" */
/** @import { Cover } from "./land.js" */

/** @typedef {Point & {heading: number, length: number, width: number}} Bridge a straight span, by its middle */

const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));
/** @type {Partial<Record<Cover, number>>} How strongly a neighbouring tile draws the span towards it. */
const PULL = { road: 6, bridge: 0.1, water: 0, sea: 0, shallows: 0, rock: 0 };
/** A span may cover this many times the area of its tiles before it is split in two. */
const SLACK = 2.2;

/**
 * A straight span over each patch of bridge tiles, so that one drawn on a slant is not a staircase.
 * @type {(tiles: Cover[][]) => Bridge[]}
 */
export function bridgesOf(tiles) {
  const left = tiles.map((row) => row.map((cover) => cover === "bridge"));
  /** @type {(x: number, y: number) => Point[]} */
  const take = (x, y) => {
    if (!left[y]?.[x]) return [];
    left[y][x] = false;
    return [{ x, y }];
  };
  return tiles.flatMap((row, y) =>
    row.flatMap((_, x) => {
      const patch = take(x, y);
      for (const tile of patch)
        patch.push(...AROUND.flatMap((step) => take(tile.x + step.x, tile.y + step.y)));
      return patch.length > 0 ? spansOver(patch, tiles) : [];
    }),
  );
}

/**
 * A point's distance along a heading, and to the right of it.
 * @type {(point: Point, heading: number) => Point}
 */
const facing = ({ x, y }, heading) => ({
  x: x * Math.cos(heading) + y * Math.sin(heading),
  y: y * Math.cos(heading) - x * Math.sin(heading),
});

/** @type {(patch: Point[], tiles: Cover[][]) => Bridge[]} */
function spansOver(patch, tiles) {
  const heading = axisOf(patch, tiles);
  const turned = patch.map(({ x, y }) => facing({ x: x + 0.5, y: y + 0.5 }, heading));
  const [along, across] = [turned.map(({ x }) => x), turned.map(({ y }) => y)].map((values) => {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return { middle: (least + most) / 2, size: most - least + 1 };
  });
  if (along.size * across.size > patch.length * SLACK) {
    const first = turned.map(({ x, y }) => (along.size > across.size ? x < along.middle : y < across.middle));
    return [true, false].flatMap((half) =>
      spansOver(
        patch.filter((_, i) => first[i] === half),
        tiles,
      ),
    );
  }
  return [
    {
      ...facing({ x: along.middle, y: across.middle }, -heading),
      heading,
      length: along.size + 0.9,
      width: Math.max(1.4, across.size - 0.3),
    },
  ];
}

/**
 * The line from bank to bank: the principal axis of the land that the patch touches.
 * @type {(patch: Point[], tiles: Cover[][]) => number}
 */
function axisOf(patch, tiles) {
  const middle = patch.reduce(
    (sum, { x, y }) => ({ x: sum.x + x / patch.length, y: sum.y + y / patch.length }),
    { x: 0, y: 0 },
  );
  let [skew, stretch] = [0, 0];
  for (const tile of patch) {
    for (const step of AROUND) {
      const pull = PULL[tiles[tile.y + step.y]?.[tile.x + step.x] ?? "sea"] ?? 1;
      const [x, y] = [tile.x + step.x - middle.x, tile.y + step.y - middle.y];
      skew += pull * 2 * x * y;
      stretch += pull * (x * x - y * y);
    }
  }
  return Math.atan2(skew, stretch) / 2;
}

/** @type {(bridge: Bridge, point: Point) => boolean} */
export function isOn(bridge, point) {
  const { x, y } = facing({ x: point.x - bridge.x, y: point.y - bridge.y }, bridge.heading);
  return Math.abs(x) < bridge.length / 2 && Math.abs(y) < bridge.width / 2;
}
