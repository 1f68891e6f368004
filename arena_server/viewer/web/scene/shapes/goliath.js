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
import { box, drum, join, lathe, pair, rod } from "./solids.js";
import { tracks } from "./vehicles.js";

/** @import { Model } from "./catalogue.js" */

const GOLIATH_HULL = join(
  tracks(0.5, 0.76, 0.34, 0.56, 0.34),
  tracks(-0.5, 0.76, 0.34, 0.56, 0.34),
  box(IRON, [0, 0.16, 0], [1.5, 0.24, 0.86], { cut: 0.12 }),
  pair(...[0.5, -0.5].map((x) => box(TEAM, [x, 0.33, 0.56], [0.74, 0.12, 0.4], { taper: 0.82 }))),
  box(TEAM_DARK, [0, 0.4, 0], [1.66, 0.24, 0.98], { taper: 0.84, cut: 0.22 }),
  pair(
    rod(ARMOUR, [-0.68, 0.56, 0.24], [-0.54, 1, 0.24], 0.1, { sides: 6 }),
    rod(RUBBER, [-0.55, 0.97, 0.24], [-0.535, 1.015, 0.24], 0.075, { sides: 6 }),
    rod(RUBBER, [0.7, 0.5, 0.2], [1, 0.5, 0.2], 0.035),
    box(LAMP, [0.86, 0.36, 0.56], [0.03, 0.05, 0.16]),
  ),
);

const GOLIATH_TURRET = join(
  box(ARMOUR, [0.04, 0.64, 0], [0.92, 0.28, 0.78], { taper: 0.78, cut: 0.18 }),
  box(GLASS, [-0.02, 0.92, 0], [0.46, 0.1, 0.4], { cut: 0.08 }),
  box(TEAM, [-0.02, 1.02, 0], [0.52, 0.08, 0.46], { cut: 0.1, taper: 0.85 }),
  rod(PLASMA, [0, 1.15, 0], [0.5, 1.15, 0], 0.05, { tip: 0.015 }),
  box(IRON, [-0.06, 1.1, 0], [0.22, 0.11, 0.14]),
  pair(
    box(TEAM, [0.1, 0.68, 0.4], [0.5, 0.2, 0.18], { cut: 0.04 }),
    rod(IRON, [0.3, 0.78, 0.4], [1.12, 0.8, 0.4], 0.065, { tip: 0.05, sides: 6 }),
    rod(RUBBER, [1.02, 0.8, 0.4], [1.2, 0.8, 0.4], 0.09),
  ),
);

/** @type {Model} */
export const GOLIATH = { body: GOLIATH_HULL, turret: GOLIATH_TURRET };

/** The feet that an anchored unit puts down, drawn for a body one tile in radius. */
export const OUTRIGGERS = join(
  box(IRON, [0, 0, 0], [2, 0.05, 1.7], { cut: 0.4 }),
  pair(
    ...[1, 0, -1].map((x) =>
      join(
        rod(HAZARD, [x * 0.5, 0.5, 0.4], [x * 0.95, 0.42, 0.98], 0.075),
        rod(STEEL, [x * 0.95, 0.5, 0.98], [x * 0.95, 0.05, 0.98], 0.07, { sides: 6 }),
        lathe(
          RUBBER,
          [x * 0.95, 0, 0.98],
          [
            [0.2, 0],
            [0.13, 0.1],
          ],
          6,
        ),
        drum(TEAM_LAMP, [x * 0.95, 0.5, 0.98], 0.06, 0.05, 6),
      ),
    ),
  ),
);
