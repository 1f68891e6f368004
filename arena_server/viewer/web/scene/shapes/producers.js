import { door, footing, mast } from "./fittings.js";
import {
  ARMOUR,
  GLASS,
  HAZARD,
  IRON,
  LAMP,
  PLASMA,
  RUBBER,
  STEEL,
  TEAM,
  TEAM_DARK,
  TEAM_LAMP,
} from "./paints.js";
import { around, box, drum, join, lathe, moved, pair, rod, slab, turned } from "./solids.js";

/** @import { Model } from "./catalogue.js" */
/** @import { Shape } from "./solids.js" */

/** @type {(x: number, z: number, height: number) => Shape} */
const chimney = (x, z, height) =>
  join(
    lathe(
      STEEL,
      [x, 0.08, z],
      [
        [0.17, 0],
        [0.12, height],
      ],
    ),
    drum(TEAM, [x, height - 0.16, z], 0.145, 0.14),
    drum(RUBBER, [x, height + 0.08, z], 0.09, 0.005),
  );

/** @type {Record<string, Model>} */
export const PRODUCERS = {
  "fab-plant": {
    body: join(
      footing(2),
      box(ARMOUR, [0, 0.08, 0.16], [1.68, 0.56, 1.26]),
      ...[-0.84, -0.28, 0.28].map((x) =>
        join(
          slab(
            TEAM,
            [
              [x, 0.64],
              [x + 0.56, 0.64],
              [x + 0.56, 0.92],
            ],
            0.16,
            1.32,
          ),
          box(GLASS, [x + 0.56, 0.69, 0.16], [0.02, 0.17, 1.1]),
        ),
      ),
      door(-0.24, 0.79, 0.8, 0.38),
      box(GLASS, [0.54, 0.34, 0.79], [0.36, 0.14, 0.02]),
      chimney(-0.56, -0.68, 1.3),
      chimney(-0.14, -0.68, 1.1),
      box(IRON, [0.48, 0.08, -0.66], [0.6, 0.4, 0.36]),
    ),
    smoke: [
      [-0.56, 1.4, -0.68],
      [-0.14, 1.2, -0.68],
    ],
  },
  airpad: {
    body: join(
      footing(2),
      lathe(
        TEAM,
        [0.1, 0.08, 0.1],
        [
          [0.76, 0],
          [0.88, 0.18],
        ],
      ),
      drum(RUBBER, [0.1, 0.26, 0.1], 0.75, 0.006),
      ...[-0.12, 0.32].map((x) => box(ARMOUR, [x, 0.266, 0.1], [0.11, 0.006, 0.66])),
      box(ARMOUR, [0.1, 0.266, 0.1], [0.4, 0.006, 0.11]),
      moved(around(8, box(LAMP, [0.75, 0.26, 0], [0.06, 0.03, 0.08])), [0.1, 0, 0.1]),
      box(ARMOUR, [-0.66, 0.08, -0.66], [0.42, 0.74, 0.42], { taper: 0.75 }),
      box(GLASS, [-0.66, 0.82, -0.66], [0.42, 0.17, 0.42], { taper: 1.2, cut: 0.08 }),
      box(TEAM, [-0.66, 0.99, -0.66], [0.56, 0.08, 0.56], { taper: 0.8, cut: 0.1 }),
      mast(-0.66, 1.07, -0.66, 0.3),
    ),
  },
  "assembly-bay": {
    body: join(
      footing(2),
      ...[-0.45, 0.45].map((x) => {
        /** @type {(size: number) => import("./solids.js").Outline} */
        const arch = (size) =>
          [
            [-1, 0],
            [1, 0],
            [0.9, 0.8],
            [0.42, 1.3],
            [-0.42, 1.3],
            [-0.9, 0.8],
          ].map(([a, b]) => [x + a * size, 0.08 + b * size]);
        return join(
          slab(TEAM, arch(0.38), -0.12, 1.36),
          ...[-0.78, -0.12, 0.54].map((z) => slab(ARMOUR, arch(0.41), z, 0.12)),
          door(x, 0.6, 0.26, 0.28),
        );
      }),
      box(STEEL, [0, 0.08, -0.3], [0.5, 0.3, 0.4]),
      rod(STEEL, [0, 0.08, 0.76], [0, 1.2, 0.76], 0.022),
      slab(
        TEAM_LAMP,
        [
          [0, 1.2],
          [0, 0.96],
          [0.42, 1.08],
        ],
        0.76,
        0.02,
      ),
    ),
  },
  gantry: {
    body: join(
      footing(3),
      box(RUBBER, [0, 0.08, 0.14], [1.7, 0.01, 2.3]),
      ...[-0.8, -0.4, 0, 0.4, 0.8].map((x) => box(HAZARD, [x * 0.9, 0.09, 1.18], [0.18, 0.005, 0.16])),
      box(ARMOUR, [0, 0.08, -1.1], [1.9, 0.7, 0.56], { taper: 0.92 }),
      box(TEAM, [0, 0.78, -1.1], [1.8, 0.08, 0.56]),
      box(PLASMA, [0, 0.48, -0.84], [1.2, 0.1, 0.04]),
      turned(
        pair(
          box(TEAM_DARK, [0, 0.08, 1.14], [2.5, 0.26, 0.42], { taper: 0.92 }),
          ...[-0.9, 0.9].map((x) => box(ARMOUR, [x, 0.3, 1.14], [0.34, 1.3, 0.32], { taper: 0.7 })),
          rod(IRON, [-0.85, 0.36, 1.14], [0.85, 1.55, 1.14], 0.04),
          rod(IRON, [0.85, 0.36, 1.14], [-0.85, 1.55, 1.14], 0.04),
          box(TEAM, [0, 1.6, 1.14], [2.4, 0.18, 0.32]),
        ),
        Math.PI / 2,
      ),
      ...[-0.5, 0.4].map((z) => box(HAZARD, [0, 1.78, z], [2.6, 0.14, 0.2])),
      box(IRON, [0.2, 1.68, 0.4], [0.42, 0.32, 0.34]),
      rod(RUBBER, [0.2, 1.7, 0.4], [0.2, 0.95, 0.4], 0.02),
      lathe(
        STEEL,
        [0.2, 0.8, 0.4],
        [
          [0.22, 0],
          [0.2, 0.08],
          [0.04, 0.18],
        ],
        6,
      ),
    ),
  },
};
