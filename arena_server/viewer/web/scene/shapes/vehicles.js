import { ARMOUR, GLASS, HAZARD, IRON, matt, PLASMA, RUBBER, STEEL, TEAM, TEAM_DARK } from "./paints.js";
import { box, dome, drum, fuselage, join, lathe, pair, plate, rod, slab } from "./solids.js";

/** @import { Model } from "./catalogue.js" */
/** @import { Shape } from "./solids.js" */

/** @type {(x: number, length: number, height: number, z: number, width: number) => Shape} */
export function tracks(x, length, height, z, width) {
  const [back, front, nose] = [x - length / 2, x + length / 2, height * 0.5];
  return pair(
    slab(
      RUBBER,
      [
        [back + nose, 0],
        [front - nose, 0],
        [front, nose],
        [front - 0.03, height],
        [back + 0.03, height],
        [back, nose],
      ],
      z,
      width,
    ),
    box(STEEL, [x, height * 0.3, z + width / 2], [length - height * 1.1, height * 0.35, 0.02]),
  );
}

/** @type {Record<string, Model>} */
export const VEHICLES = {
  harvester: {
    body: join(
      tracks(-0.06, 0.76, 0.18, 0.25, 0.15),
      box(IRON, [-0.04, 0.08, 0], [0.74, 0.14, 0.4]),
      box(TEAM, [-0.19, 0.2, 0], [0.42, 0.22, 0.46], { taper: 1.22 }),
      box(RUBBER, [-0.19, 0.42, 0], [0.42, 0.006, 0.46]),
      box(TEAM, [0.2, 0.2, 0], [0.26, 0.13, 0.42]),
      box(GLASS, [0.2, 0.33, 0], [0.24, 0.08, 0.36], { taper: 0.88, slide: -0.015 }),
      box(TEAM, [0.185, 0.41, 0], [0.22, 0.03, 0.33]),
      rod(STEEL, [0.48, 0.11, -0.32], [0.48, 0.11, 0.32], 0.11, { sides: 6 }),
      pair(
        rod(HAZARD, [0.2, 0.24, 0.26], [0.5, 0.15, 0.33], 0.05),
        rod(IRON, [0.48, 0.11, 0.08], [0.48, 0.11, 0.14], 0.14, { sides: 5 }),
      ),
    ),
    cargo: lathe(
      matt(0xe8b04a),
      [-0.19, 0.42, 0],
      [
        [0.21, 0],
        [0.13, 0.1],
        [0, 0.15],
      ],
      6,
    ),
  },
  stinger: {
    body: join(
      tracks(0, 0.66, 0.16, 0.21, 0.13),
      slab(
        TEAM,
        [
          [-0.3, 0.08],
          [0.3, 0.08],
          [0.38, 0.14],
          [0.14, 0.25],
          [-0.3, 0.25],
        ],
        0,
        0.32,
      ),
      pair(box(TEAM_DARK, [-0.08, 0.16, 0.21], [0.44, 0.04, 0.15])),
      box(IRON, [-0.25, 0.25, 0], [0.09, 0.03, 0.22]),
    ),
    turret: join(
      box(ARMOUR, [-0.02, 0.25, 0], [0.3, 0.12, 0.26], { taper: 0.72, cut: 0.06, slide: -0.02 }),
      pair(rod(RUBBER, [0.08, 0.31, 0.05], [0.4, 0.31, 0.05], 0.028)),
    ),
  },
  "flak-crawler": {
    body: join(
      tracks(0.2, 0.32, 0.16, 0.26, 0.14),
      tracks(-0.2, 0.32, 0.16, 0.26, 0.14),
      box(TEAM, [0, 0.1, 0], [0.68, 0.16, 0.48], { taper: 0.86, cut: 0.1 }),
    ),
    turret: join(
      box(TEAM_DARK, [-0.03, 0.26, 0], [0.26, 0.18, 0.2], { taper: 0.8 }),
      pair(
        rod(ARMOUR, [-0.1, 0.3, 0.17], [0.08, 0.48, 0.17], 0.11),
        rod(RUBBER, [0.02, 0.48, 0.17], [0.27, 0.76, 0.17], 0.028),
        rod(RUBBER, [0.09, 0.42, 0.17], [0.35, 0.69, 0.17], 0.028),
      ),
      rod(HAZARD, [-0.12, 0.48, 0], [-0.09, 0.52, 0], 0.04, { tip: 0.1, sides: 6 }),
    ),
  },
  mortar: {
    body: join(
      tracks(0.02, 0.7, 0.14, 0.22, 0.13),
      box(TEAM, [0.02, 0.08, 0], [0.7, 0.13, 0.42], { taper: 0.9 }),
      pair(
        rod(IRON, [-0.28, 0.17, 0.14], [-0.5, 0.03, 0.27], 0.04),
        box(HAZARD, [-0.5, 0, 0.27], [0.11, 0.05, 0.12]),
      ),
    ),
    turret: join(
      pair(
        slab(
          TEAM_DARK,
          [
            [-0.22, 0.2],
            [0.14, 0.2],
            [0.02, 0.4],
            [-0.14, 0.4],
          ],
          0.15,
          0.05,
        ),
      ),
      rod(ARMOUR, [-0.16, 0.24, 0], [0.2, 0.68, 0], 0.115, { sides: 8 }),
      rod(TEAM, [0.16, 0.63, 0], [0.24, 0.73, 0], 0.14, { sides: 8 }),
      rod(RUBBER, [0.2, 0.68, 0], [0.245, 0.736, 0], 0.1, { sides: 8 }),
    ),
  },
  mastodon: {
    body: join(
      tracks(0, 1.08, 0.24, 0.33, 0.22),
      slab(
        TEAM_DARK,
        [
          [-0.5, 0.1],
          [0.44, 0.1],
          [0.54, 0.2],
          [0.32, 0.34],
          [-0.5, 0.34],
        ],
        0,
        0.48,
      ),
      pair(
        box(TEAM, [0, 0.22, 0.33], [1, 0.09, 0.27], { taper: 0.88 }),
        drum(RUBBER, [-0.44, 0.34, 0.13], 0.05, 0.1, 5),
      ),
    ),
    turret: join(
      box(ARMOUR, [-0.04, 0.34, 0], [0.62, 0.2, 0.54], { taper: 0.76, cut: 0.13, slide: -0.03 }),
      box(TEAM, [-0.09, 0.54, 0], [0.3, 0.035, 0.2], { cut: 0.04 }),
      pair(
        rod(IRON, [0.18, 0.44, 0.1], [0.78, 0.46, 0.1], 0.05, { tip: 0.04, sides: 6 }),
        rod(RUBBER, [0.7, 0.457, 0.1], [0.83, 0.461, 0.1], 0.07),
      ),
    ),
  },
  lancer: {
    body: join(
      fuselage(TEAM, [
        [-0.36, 0.1, 0.14, 0.05],
        [-0.1, 0.11, 0.22, 0.09],
        [0.36, 0.07, 0.06, 0.03],
      ]),
      pair(
        plate(
          ARMOUR,
          [
            [-0.42, 0.24],
            [-0.3, 0.37],
            [0.1, 0.35],
            [0.52, 0.22],
            [0, 0.19],
          ],
          0.04,
          0.08,
        ),
        plate(
          TEAM,
          [
            [-0.36, 0.25],
            [-0.28, 0.34],
            [0, 0.33],
            [0.1, 0.23],
          ],
          0.12,
          0.02,
        ),
        slab(
          TEAM_DARK,
          [
            [-0.44, 0.28],
            [-0.36, 0.12],
            [-0.16, 0.12],
          ],
          0.28,
          0.03,
        ),
        box(PLASMA, [-0.1, 0, 0.29], [0.5, 0.04, 0.16]),
      ),
    ),
    turret: join(
      dome(IRON, [-0.06, 0.18, 0], 0.14, 6),
      rod(ARMOUR, [-0.14, 0.3, 0], [0.26, 0.3, 0], 0.07, { tip: 0.045 }),
      rod(PLASMA, [0.26, 0.3, 0], [0.58, 0.3, 0], 0.045, { tip: 0.012 }),
    ),
  },
};
