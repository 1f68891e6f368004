import { dish, door, footing, mast } from "./fittings.js";
import { ARMOUR, GLASS, HAZARD, IRON, matt, PLASMA, RUBBER, STEEL, TEAM, TEAM_DARK } from "./paints.js";
import { PRODUCERS } from "./producers.js";
import { around, box, dome, drum, join, lathe, moved, pair, pitched, rod } from "./solids.js";

/** @import { Model } from "./catalogue.js" */
/** @import { Shape } from "./solids.js" */

/** @type {(x: number, z: number) => Shape} */
const silo = (x, z) =>
  join(
    drum(ARMOUR, [x, 0.08, z], 0.37, 0.75, 10),
    drum(TEAM_DARK, [x, 0.3, z], 0.385, 0.1, 10),
    lathe(
      TEAM,
      [x, 0.83, z],
      [
        [0.39, 0],
        [0.1, 0.2],
      ],
      10,
    ),
    drum(IRON, [x, 1.03, z], 0.08, 0.05, 6),
  );

/** @type {Record<string, Model>} */
export const BUILDINGS = {
  hq: {
    body: join(
      footing(3),
      box(ARMOUR, [0, 0.08, 0], [2.3, 0.52, 2.3], { taper: 0.86, cut: 0.5 }),
      box(TEAM, [0, 0.6, 0], [2.06, 0.1, 2.06], { taper: 0.94, cut: 0.46 }),
      box(STEEL, [0, 0.7, 0], [1.36, 0.36, 1.36], { taper: 0.84, cut: 0.3 }),
      drum(ARMOUR, [0, 1.06, 0], 0.42, 0.26),
      lathe(
        PLASMA,
        [0, 1.32, 0],
        [
          [0.44, 0],
          [0.54, 0.16],
        ],
      ),
      lathe(
        TEAM,
        [0, 1.48, 0],
        [
          [0.62, 0],
          [0.6, 0.06],
          [0.36, 0.18],
        ],
      ),
      around(
        4,
        box(IRON, [1.04, 0.08, 1.04], [0.58, 0.5, 0.58], { taper: 0.8, cut: 0.12 }),
        box(TEAM, [1.04, 0.58, 1.04], [0.5, 0.08, 0.5], { taper: 0.8, cut: 0.1 }),
        box(GLASS, [0, 0.84, 0.6], [0.56, 0.1, 0.08]),
        box(STEEL, [0, 0.08, 1.1], [0.92, 0.48, 0.4], { taper: 0.94 }),
        door(0, 1.29, 0.56, 0.32),
      ),
      mast(-0.2, 1.6, -0.14, 0.6),
    ),
    spinner: {
      shape: join(drum(IRON, [0, 0, 0], 0.05, 0.16, 5), moved(dish(0.2), [0.06, 0.2, 0])),
      at: [[0.1, 1.66, 0.06]],
      rate: 0.9,
    },
  },
  "tech-lab": {
    body: join(
      footing(2),
      lathe(
        TEAM,
        [0, 0.08, 0],
        [
          [0.8, 0],
          [0.72, 0.3],
        ],
        10,
      ),
      drum(PLASMA, [0, 0.38, 0], 0.64, 0.08, 10),
      dome(ARMOUR, [0, 0.46, 0], 0.67, 10),
      around(
        4,
        lathe(
          IRON,
          [0.7, 0.08, 0.7],
          [
            [0.17, 0],
            [0.08, 0.6],
          ],
          6,
        ),
        drum(TEAM, [0.7, 0.52, 0.7], 0.15, 0.05, 6),
        lathe(
          PLASMA,
          [0.7, 0.68, 0.7],
          [
            [0.03, 0],
            [0.1, 0.1],
            [0, 0.24],
          ],
          4,
        ),
      ),
      drum(TEAM, [0, 1.06, 0], 0.2, 0.1, 6),
      door(0, 0.76, 0.3, 0.22),
    ),
    spinner: {
      shape: lathe(
        PLASMA,
        [0, 0, 0],
        [
          [0, 0],
          [0.16, 0.18],
          [0, 0.42],
        ],
        4,
      ),
      at: [[0, 1.2, 0]],
      rate: 1.6,
    },
  },
  depot: {
    body: join(
      footing(2),
      silo(-0.46, -0.44),
      silo(0.42, -0.44),
      box(HAZARD, [-0.34, 0.08, 0.48], [0.86, 0.2, 0.6], { taper: 1.12 }),
      box(RUBBER, [-0.34, 0.28, 0.48], [0.84, 0.005, 0.55]),
      lathe(
        matt(0xe8b04a),
        [-0.36, 0.28, 0.48],
        [
          [0.3, 0],
          [0.16, 0.13],
          [0, 0.18],
        ],
        6,
      ),
      rod(IRON, [0, 0.3, 0.34], [0, 0.95, -0.4], 0.08),
      box(TEAM, [0.56, 0.08, 0.5], [0.4, 0.26, 0.62]),
      box(STEEL, [0.56, 0.34, 0.44], [0.3, 0.18, 0.34]),
    ),
  },
  turret: {
    body: join(
      footing(1),
      lathe(
        IRON,
        [0, 0.08, 0],
        [
          [0.42, 0],
          [0.3, 0.26],
        ],
      ),
      drum(ARMOUR, [0, 0.34, 0], 0.26, 0.07),
    ),
    turret: join(
      box(TEAM, [-0.03, 0.41, 0], [0.54, 0.25, 0.48], { taper: 0.72, cut: 0.1, slide: -0.03 }),
      box(ARMOUR, [0.2, 0.45, 0], [0.16, 0.15, 0.3]),
      pair(rod(RUBBER, [0.2, 0.53, 0.08], [0.66, 0.55, 0.08], 0.045, { sides: 6 })),
    ),
  },
  "sam-site": {
    body: join(footing(1), box(IRON, [0, 0.08, 0], [0.66, 0.16, 0.66], { taper: 0.8, cut: 0.12 })),
    turret: join(
      box(STEEL, [0, 0.24, 0], [0.22, 0.26, 0.2]),
      moved(
        pitched(
          pair(
            box(TEAM, [-0.04, -0.08, 0.21], [0.5, 0.12, 0.3]),
            ...[0.13, 0.29].map((z) =>
              join(
                rod(ARMOUR, [-0.3, 0.1, z], [0.34, 0.1, z], 0.06, { sides: 6 }),
                rod(HAZARD, [0.34, 0.1, z], [0.52, 0.1, z], 0.06, { tip: 0, sides: 6 }),
              ),
            ),
          ),
          0.7,
        ),
        [0, 0.52, 0],
      ),
    ),
  },
  radar: {
    body: join(
      footing(1),
      box(TEAM, [0, 0.08, 0], [0.6, 0.22, 0.6], { taper: 0.85, cut: 0.08 }),
      around(4, rod(STEEL, [0.2, 0.3, 0.2], [0.06, 0.95, 0.06], 0.035)),
      box(IRON, [0, 0.58, 0], [0.32, 0.04, 0.32]),
      drum(IRON, [0, 0.92, 0], 0.12, 0.14, 6),
    ),
    spinner: { shape: moved(dish(0.46), [0.1, 0.16, 0]), at: [[0, 1.06, 0]], rate: 1.3 },
  },
  ...PRODUCERS,
};
