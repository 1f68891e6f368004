import { mix3, random, times } from "../maths.js";
import { HAZARD, matt, STEEL } from "./paints.js";
import { around, box, join, lathe, loft, moved, normalOf, pitched, polygon, rod, turned } from "./solids.js";

/** @import { Biome, Tree } from "../land/biomes.js" */
/** @import { Paint, Shape } from "./solids.js" */

const BARK = matt(0x6f4f37);

/** @type {(paint: Paint, y: number, radius: number, height: number) => Shape} */
const cone = (paint, y, radius, height) =>
  lathe(
    paint,
    [0, y, 0],
    [
      [radius, 0],
      [0, height],
    ],
    6,
  );

/**
 * A rough round mass, from its radius at each height. Its faces are triangles, since no four corners lie flat.
 * @type {(paint: Paint, profile: [number, number][], sides: number, seed: number) => Shape}
 */
export function lump(paint, profile, sides, seed) {
  const rings = profile.map(([radius, y], level) =>
    polygon(sides, radius).map(([x, z], i) => {
      const swell = 0.8 + random(seed + level, i) * 0.4;
      return /** @type {[number, number, number]} */ ([
        x * swell,
        y + (random(seed - level, i + 9) - 0.5) * radius * 0.4,
        z * swell,
      ]);
    }),
  );
  return loft(paint, rings).flatMap(({ corners }) =>
    corners.slice(2).map((corner, i) => ({ corners: [corners[0], corners[i + 1], corner], paint })),
  );
}

/** @type {(biome: Biome, seed: number) => Record<Tree, Shape>} */
export function treesOf(biome, seed) {
  const leaf = { colour: mix3(biome.leaf, biome.leafLight, seed * 0.22) };
  const light = { colour: mix3(biome.leafLight, biome.leaf, seed * 0.3) };
  const snow = { colour: biome.cap };
  const trunk = rod(BARK, [0, 0, 0], [0, 0.4, 0], 0.06, { sides: 3 });
  const frond = loft(leaf, [
    [
      [0, 0.9, 0],
      [0, 0.9, 0],
      [0, 0.9, 0],
    ],
    [
      [0.26, 1.02, 0],
      [0.24, 0.95, 0.12],
      [0.24, 0.95, -0.12],
    ],
    [
      [0.54, 0.8, 0],
      [0.54, 0.8, 0],
      [0.54, 0.8, 0],
    ],
  ]).filter((face) => normalOf(face.corners)[1] > 0);
  const charred = { colour: times(biome.leaf, 0.8) };
  return {
    pine: join(
      trunk,
      cone(leaf, 0.2, 0.38, 0.55),
      turned(cone(leaf, 0.48, 0.29, 0.46), 0.5),
      cone({ colour: times(leaf.colour, 1.15) }, 0.74, 0.19, 0.42),
    ),
    snowyPine: join(
      trunk,
      cone(leaf, 0.18, 0.38, 0.55),
      turned(cone(leaf, 0.46, 0.29, 0.5), 0.5),
      turned(cone(snow, 0.62, 0.215, 0.36), 0.5),
      cone(snow, 0.8, 0.16, 0.36),
    ),
    broadleaf: join(
      trunk,
      lump(
        light,
        [
          [0.2, 0.3],
          [0.4, 0.52],
          [0.3, 0.82],
          [0, 0.96],
        ],
        5,
        seed,
      ),
    ),
    palm: join(
      rod(matt(0x9a7a50), [0, 0, 0], [0.14, 0.92, 0], 0.06, { tip: 0.04, sides: 3 }),
      moved(around(6, frond), [0.14, 0, 0]),
    ),
    cactus: join(
      lathe(
        light,
        [0, 0, 0],
        [
          [0.09, 0],
          [0.09, 0.62],
          [0, 0.7],
        ],
        5,
      ),
      rod(light, [0, 0.2, 0], [0.22, 0.5, 0], 0.06),
      rod(light, [0, 0.3, 0], [-0.2, 0.56, 0], 0.055),
    ),
    snag: join(
      rod(charred, [0, 0, 0], [0.05, 1.05, 0], 0.09, { tip: 0, sides: 4 }),
      ...[0, 1, 2, 3].map((i) =>
        turned(
          rod(charred, [0, 0.25 + i * 0.13, 0], [0.36 - i * 0.05, 0.6 + i * 0.12, 0], 0.045, {
            tip: 0,
            sides: 3,
          }),
          i * 2.3,
        ),
      ),
    ),
  };
}

/**
 * A crag about a tile across, with its upward faces in the biome's cap colour: snow, say.
 * @type {(biome: Biome, seed: number) => Shape}
 */
export function cragOf(biome, seed) {
  const height = 0.62 + random(seed, 3) * 0.34;
  const stone = lump(
    { colour: biome.rock },
    [
      [0.72, -0.2],
      [0.58, height * 0.55],
      [0.36, height],
      [0, height * 1.08],
    ],
    5,
    seed * 7,
  );
  return stone.map(({ corners }, i) => ({
    corners,
    paint: {
      colour: times(normalOf(corners)[1] > 0.66 ? biome.cap : biome.rock, 0.95 + random(seed, i) * 0.1),
    },
  }));
}

/** @type {(biome: Biome) => Shape} */
export const stoneOf = (biome) =>
  lump(
    { colour: mix3(biome.rock, biome.cap, 0.3) },
    [
      [0.17, -0.03],
      [0.11, 0.11],
      [0, 0.14],
    ],
    4,
    5,
  );

/** @type {(biome: Biome) => Shape} */
export const shrubOf = (biome) =>
  lump(
    { colour: mix3(biome.leafLight, biome.dark, 0.45) },
    [
      [0.17, 0],
      [0.16, 0.14],
      [0, 0.24],
    ],
    5,
    8,
  );

const RUST = matt(0xb98a44);
const BRASS = matt(0xe8b04a);

export const SCRAP = [0, 1, 2].map((seed) =>
  join(
    lump(
      seed === 1 ? RUST : BRASS,
      [
        [0.36, -0.02],
        [0.2, 0.14],
        [0, 0.22],
      ],
      5,
      seed * 5,
    ),
    moved(pitched(box(seed === 1 ? BRASS : HAZARD, [0, 0, 0], [0.3, 0.16, 0.2]), 0.5), [0.16, 0.08, 0.16]),
    rod(seed === 2 ? RUST : STEEL, [-0.34, 0.02, 0.2], [0.1, 0.34, -0.1], 0.04),
    rod(seed === 1 ? STEEL : RUST, [-0.2, 0.14, -0.26], [-0.14, 0.2, -0.2], 0.17, { sides: 6 }),
  ),
);

export const CRYSTALS = [0, 1].map((seed) =>
  [0, 1, 2, 3].flatMap((i) => {
    const height = i === 0 ? 0.7 : 0.3 + random(seed, i) * 0.22;
    const shard = lathe(
      matt(i % 2 ? 0xd98cff : 0xb26bff),
      [0, 0, 0],
      [
        [0.07, 0],
        [0.12, height * 0.7],
        [0, height],
      ],
      4,
    );
    const tipped = shard.map((face, n) =>
      n >= 4 && n % 2 ? { ...face, paint: { ...matt(0xf3d4ff), glows: true } } : face,
    );
    return turned(moved(pitched(tipped, i === 0 ? -0.1 : -0.55), [i === 0 ? 0 : 0.12, 0, 0]), i * 2.1 + seed);
  }),
);
