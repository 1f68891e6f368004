import { LAMP, matt } from "./paints.js";
import { box, join, pair, rod } from "./solids.js";

/** @import { Triple } from "../maths.js" */
/** @import { Shape } from "./solids.js" */

const SLABS = [matt(0xa8a295), matt(0xb3ad9f)];
const STONE = matt(0xd6d0c2);
const GIRDER = matt(0x56707a);

/**
 * A bridge along x, with its roadway at height 0.
 * @type {(length: number, width: number) => {deck: Shape, trusses: Shape}}
 */
export function bridgeOf(length, width) {
  const bays = 2 * Math.max(1, Math.round(length / 1.5));
  const [reach, edge] = [length / 2 - 0.3, width / 2];
  /** @type {(joint: number, arched: boolean) => Triple} */
  const jointAt = (joint, arched) => {
    const along = (2 * joint) / bays - 1;
    return [along * reach, 0.1 + (arched ? (1 - along * along) * Math.min(0.8, length * 0.15) : 0), edge];
  };
  const joints = Array.from({ length: bays }, (_, joint) => joint);
  return {
    deck: join(
      box(matt(0x7d786e), [0, -0.16, 0], [length, 0.15, width]),
      ...joints.flatMap((joint) =>
        [-1, 1].map((lane) =>
          box(
            SLABS[(joint + (lane + 1) / 2) % 2],
            [((joint + 0.5) / bays - 0.5) * length, -0.01, (lane * width) / 4],
            [length / bays - 0.04, 0.01, edge - 0.04],
          ),
        ),
      ),

      pair(box(STONE, [0, -0.18, edge - 0.1], [length, 0.22, 0.4])),
    ),
    trusses: pair(
      ...joints.map((joint) => rod(GIRDER, jointAt(joint, true), jointAt(joint + 1, true), 0.075)),
      ...joints.slice(1).map((joint) => rod(GIRDER, jointAt(joint, false), jointAt(joint, true), 0.035)),
      rod(GIRDER, jointAt(0, false), jointAt(bays, false), 0.05),
      ...[-reach, reach].map((x) =>
        join(
          box(STONE, [x, -0.3, edge], [0.46, 0.66, 0.42], { taper: 0.75 }),
          box(LAMP, [x, 0.36, edge], [0.14, 0.08, 0.14]),
        ),
      ),
    ),
  };
}
