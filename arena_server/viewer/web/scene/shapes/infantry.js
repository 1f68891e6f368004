import { ARMOUR, GLASS, HAZARD, IRON, matt, PLASMA, RUBBER, TEAM, TEAM_DARK } from "./paints.js";
import { box, dome, join, lathe, moved, pair, rod, scaled } from "./solids.js";

/** @import { Model } from "./catalogue.js" */

const SOLDIER = join(
  rod(RUBBER, [0.06, 0, 0.05], [0, 0.2, 0.04], 0.045),
  rod(RUBBER, [-0.07, 0, -0.05], [0, 0.2, -0.04], 0.045),
  box(TEAM, [0, 0.18, 0], [0.11, 0.18, 0.16], { taper: 1.3 }),
  pair(rod(TEAM_DARK, [0, 0.33, 0.12], [0.12, 0.25, 0.07], 0.045)),
  lathe(
    ARMOUR,
    [0.01, 0.36, 0],
    [
      [0.06, 0],
      [0.075, 0.06],
      [0.04, 0.12],
    ],
    5,
  ),
  box(GLASS, [0.06, 0.39, 0], [0.04, 0.035, 0.09]),
);

const RIFLEMAN = join(SOLDIER, rod(RUBBER, [0.04, 0.28, 0.05], [0.3, 0.29, 0.03], 0.028));

const ROCKETEER = join(
  SOLDIER,
  box(IRON, [-0.1, 0.18, 0], [0.09, 0.16, 0.15]),
  rod(IRON, [-0.2, 0.37, 0.12], [0.2, 0.46, 0.12], 0.055, { sides: 5 }),
  rod(HAZARD, [0.2, 0.46, 0.12], [0.35, 0.494, 0.12], 0.075, { tip: 0, sides: 5 }),
);

/** @type {Record<string, Model>} */
export const INFANTRY = {
  trooper: { body: join(moved(RIFLEMAN, [0.14, 0, 0]), pair(moved(RIFLEMAN, [-0.14, 0, 0.2]))) },
  "rocket-squad": {
    body: scaled(join(moved(ROCKETEER, [0.07, 0, 0.14]), moved(ROCKETEER, [-0.09, 0, -0.2])), 1.1),
  },
  sniper: {
    body: join(
      lathe(
        TEAM,
        [-0.06, 0, 0],
        [
          [0.22, 0],
          [0.13, 0.3],
          [0.06, 0.36],
        ],
        6,
      ),
      dome(matt(0x54663c), [-0.03, 0.33, 0], 0.12, 6),
      rod(RUBBER, [-0.04, 0.3, 0.09], [0.62, 0.32, 0.06], 0.036, { tip: 0.02 }),
      rod(ARMOUR, [0.08, 0.35, 0.08], [0.24, 0.355, 0.075], 0.035),
      rod(PLASMA, [0.24, 0.355, 0.075], [0.27, 0.356, 0.075], 0.035),
      rod(RUBBER, [0.44, 0.31, 0.07], [0.48, 0, 0.15], 0.014),
      rod(RUBBER, [0.44, 0.31, 0.07], [0.48, 0, -0.01], 0.014),
    ),
  },
};
