// Parts that buildings share. A building is centred on its footprint, with its door towards +z and the camera.
import { ARMOUR, CONCRETE, HAZARD, IRON, LAMP, RUBBER, TEAM, TEAM_LAMP } from "./paints.js";
import { box, drum, join, pitched, rod } from "./solids.js";

/** @import { Shape } from "./solids.js" */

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

/** @type {(radius: number) => Shape} */
export const dish = (radius) =>
  pitched(
    join(
      rod(TEAM, [-radius * 0.3, 0, 0], [0, 0, 0], radius * 0.3, { tip: radius, sides: 10 }),
      rod(ARMOUR, [0, 0, 0], [0.01, 0, 0], radius * 0.86, { sides: 10 }),
      rod(IRON, [0, 0, 0], [radius * 0.7, 0, 0], radius * 0.1, { tip: 0.015 }),
    ),
    0.65,
  );

/** @type {(x: number, y: number, z: number, height: number) => Shape} */
export const mast = (x, y, z, height) =>
  join(
    rod(IRON, [x, y, z], [x, y + height, z], 0.03, { tip: 0.015 }),
    drum(TEAM_LAMP, [x, y + height, z], 0.04, 0.07, 4),
  );
