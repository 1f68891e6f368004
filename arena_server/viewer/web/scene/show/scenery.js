import { cached, distance, ease, mix } from "../maths.js";
import { TINTS } from "./tints.js";

/** @import { Moment, Thing } from "../../types.js" */
/** @import { Prop } from "../land/scenery.js" */
/** @import { Frame } from "./frame.js" */

/** Below this many pixels to a tile, a shrub is a speck. */
const LITTER_SCALE = 13;

/**
 * The things on the ground that stand on or beside each tile.
 * @type {(things: Thing[], width: number) => Map<number, Thing[]>}
 */
function neighboursByTile(things, width) {
  /** @type {Map<number, Thing[]>} */
  const tiles = new Map();
  for (const thing of things.filter((thing) => !thing.flying)) {
    for (let y = Math.floor(thing.y) - 1; y <= thing.y + 1; y++) {
      for (let x = Math.floor(thing.x) - 1; x <= thing.x + 1; x++)
        cached(tiles, y * width + x, () => []).push(thing);
    }
  }
  return tiles;
}

/** @type {(frame: Frame, props: Prop[], moment: Moment) => void} */
export function showScenery(frame, props, { things, ore }) {
  const { camera, land } = frame;
  const neighbours = neighboursByTile(things, land.width);
  for (const prop of props) {
    if ((prop.role === "litter" && camera.scale < LITTER_SCALE) || !camera.sees(prop, prop.reach)) continue;
    const near = neighbours.get(prop.tile) ?? [];
    let size = prop.size;
    if (prop.role === "ore") {
      size *= ore[prop.tile] && mix(0.35, 1, ore[prop.tile] / 255);
      if (land.coverAt(prop.x, prop.y) === "crystal")
        frame.decal("glow", prop, size * 1.2, TINTS.crystal, 0.4);
    }
    if ((prop.role === "tree" || prop.role === "ore") && near.length > 0) {
      // Woods and heaps give way, or units in them would be lost to the audience.
      size *= mix(0.4, 1, ease(0.35, 1, Math.min(...near.map((thing) => distance(thing, prop)))));
    } else if (prop.role === "litter" && near.some((thing) => thing.kind.building)) {
      continue;
    }
    if (prop.role === "floor") frame.floor(prop.shape, prop, prop.heading);
    else frame.solid(prop.shape, prop, prop.heading, size);
  }
}
