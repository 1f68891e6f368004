// Each stands centred on its footprint, with its door towards +z, where the camera starts.
import {
  ARMOUR,
  CONCRETE,
  GLASS,
  HAZARD,
  IRON,
  LAMP,
  matt,
  PLASMA,
  RUBBER,
  STEEL,
  TEAM,
  TEAM_DARK,
  TEAM_LAMP,
} from "./paints.js";
import { around, box, dome, drum, join, lathe, moved, pair, pitched, rod, slab, turned } from "./solids.js";

/** @typedef {import("./catalogue.js").Model} Model */
/** @typedef {import("./solids.js").Shape} Shape */

/** @type {(size: number) => Shape} */
export const footing = (size) =>
  box(CONCRETE, [0, -0.1, 0], [size, 0.18, size], { taper: 1 - 0.1 / size, cut: 0.14 });

/** @type {(x: number, z: number, width: number, height: number) => Shape} */
export const door = (x, z, width, height) =>
  join(
    box(HAZARD, [x, 0.08, z], [width + 0.1, height + 0.05, 0.05]),
    box(RUBBER, [x, 0.08, z + 0.012], [width, height, 0.05]),
    box(LAMP, [x, height + 0.01, z + 0.025], [width * 0.6, 0.035, 0.04]),
  );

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

/** @type {(radius: number) => Shape} */
const dish = (radius) =>
  pitched(
    join(
      rod(TEAM, [-radius * 0.3, 0, 0], [0, 0, 0], radius * 0.3, { tip: radius, sides: 10 }),
      rod(ARMOUR, [0, 0, 0], [0.01, 0, 0], radius * 0.86, { sides: 10 }),
      rod(IRON, [0, 0, 0], [radius * 0.7, 0, 0], radius * 0.1, { tip: 0.015 }),
    ),
    0.65,
  );

/** @type {(x: number, y: number, z: number, height: number) => Shape} */
const mast = (x, y, z, height) =>
  join(
    rod(IRON, [x, y, z], [x, y + height, z], 0.03, { tip: 0.015 }),
    drum(TEAM_LAMP, [x, y + height, z], 0.04, 0.07, 4),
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
      [0.75, 0],
      [0.6, 0.26],
      [0.3, 0.42],
    ],
  ),
  lathe(
    HAZARD,
    [0, 1.67, 0],
    [
      [0.3, 0],
      [0, 0.05],
    ],
  ),
  around(4, rod(STEEL, [0.2, 0.4, 0.2], [0.48, 1.26, 0.48], 0.012)),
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
