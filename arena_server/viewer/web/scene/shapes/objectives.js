import { dish } from "./fittings.js";
import { ARMOUR, CONCRETE, HAZARD, IRON, LAMP, RUBBER, STEEL, TEAM, TEAM_LAMP } from "./paints.js";
import { around, box, drum, join, lathe, moved, rod, slab } from "./solids.js";

export const UPLINK = {
  body: join(
    lathe(
      CONCRETE,
      [0, -0.1, 0],
      [
        [1.08, 0],
        [0.98, 0.2],
      ],
    ),
    drum(TEAM_LAMP, [0, 0.1, 0], 0.74, 0.02),
    lathe(
      IRON,
      [0, 0.1, 0],
      [
        [0.64, 0],
        [0.48, 0.2],
      ],
    ),
    around(
      3,
      slab(
        ARMOUR,
        [
          [0.72, 0.1],
          [0.3, 0.2],
          [0.1, 1.5],
          [0.2, 1.62],
        ],
        0,
        0.14,
      ),
    ),
    drum(TEAM_LAMP, [0, 0.3, 0], 0.1, 1.3, 6),
    drum(TEAM, [0, 0.8, 0], 0.36, 0.09, 6),
    drum(IRON, [0, 1.5, 0], 0.26, 0.1, 6),
  ),
  dish: moved(dish(0.44), [0.1, 0.2, 0]),
  height: 1.62,
};

export const CRATE = join(
  box(HAZARD, [0, 0, 0], [0.56, 0.42, 0.56], { cut: 0.05 }),
  box(RUBBER, [0, 0, 0], [0.58, 0.43, 0.12]),
  box(RUBBER, [0, 0, 0], [0.12, 0.431, 0.58]),
  drum(LAMP, [0, 0.43, 0], 0.07, 0.07, 6),
);

export const PARACHUTE = join(
  lathe(
    ARMOUR,
    [0, 1.25, 0],
    [
      [0.55, 0],
      [0.46, 0.2],
      [0.26, 0.32],
    ],
  ),
  lathe(
    HAZARD,
    [0, 1.57, 0],
    [
      [0.26, 0],
      [0, 0.05],
    ],
  ),
  around(4, rod(STEEL, [0.2, 0.4, 0.2], [0.36, 1.26, 0.36], 0.012)),
);

export const POD = join(
  lathe(
    RUBBER,
    [0, 0, 0],
    [
      [0.2, 0],
      [0.42, 0.16],
    ],
    6,
  ),
  lathe(
    TEAM,
    [0, 0.16, 0],
    [
      [0.42, 0],
      [0.3, 0.6],
    ],
    6,
  ),
  lathe(
    ARMOUR,
    [0, 0.76, 0],
    [
      [0.3, 0],
      [0.1, 0.24],
    ],
    6,
  ),
);
