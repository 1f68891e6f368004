import { noise, random, TURN } from "../maths.js";
import { bridgeOf } from "../shapes/bridge.js";
import { CRYSTALS, cragOf, SCRAP, shrubOf, stoneOf, treesOf } from "../shapes/nature.js";
import { MARGIN } from "./field.js";
import { DECK_LEVEL } from "./land.js";

/** @import { Place } from "../camera.js" */
/** @import { Shape } from "../shapes/solids.js" */
/** @import { Cover, Land } from "./land.js" */

/**
 * Something that stands on the land all battle. `tile` is y * width + x, or -1 beyond the map.
 * @typedef {Place & {shape: Shape, heading: number, size: number, reach: number, tile: number, role: "fixed" | "floor" | "tree" | "ore" | "litter"}} Prop
 */

/** Few, because the 2D view draws a picture of each shape for each. */
const HEADINGS = 5;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {(land: Land) => Prop[]} */
export function plantScenery(land) {
  const { biome } = land;
  const trees = [0, 1].flatMap((seed) => biome.trees.map((name) => treesOf(biome, seed)[name]));
  const crags = [1, 2, 3].map((seed) => cragOf(biome, seed));
  const [stone, shrub] = [stoneOf(biome), shrubOf(biome)];
  const massif = land.fieldOf("rock").blurred(3);
  /** @type {Prop[]} */
  const props = [];

  /** @type {(x: number, y: number) => void} */
  function plant(x, y) {
    const inside = land.beyond(x + 0.5, y + 0.5) === 0;
    const tile = inside ? y * land.width + x : -1;
    let rolls = 0;
    const roll = () => random(x * 64 + rolls++, y);
    /** @type {(shapes: Shape[], role: Prop["role"], size: number, stray: number, heading?: number) => void} */
    const add = (shapes, role, size, stray, heading = (Math.floor(roll() * HEADINGS) * TURN) / HEADINGS) => {
      const at = { x: x + 0.5 + (roll() - 0.5) * stray, y: y + 0.5 + (roll() - 0.5) * stray };
      const shape = shapes[Math.floor(roll() * shapes.length)];
      if (land.levelAt(at) === DECK_LEVEL) return;
      props.push({
        ...at,
        z: land.heightAt(at.x, at.y),
        shape,
        heading,
        size,
        reach: 1 + size * 1.3,
        tile,
        role,
      });
    };
    const neighbours = SIDES.map(([across, down]) => land.coverAt(x + 0.5 + across, y + 0.5 + down));

    /** @type {Partial<Record<Cover, () => void>>} */
    const planters = {
      ground() {
        if (land.wet.at(x + 0.5, y + 0.5) > 0.1 || roll() > noise(x * 0.3, y * 0.3) ** 2 * 0.3) return;
        add([stone, shrub, shrub], "litter", 0.6 + roll() * 0.7, 0.7);
      },
      rough() {
        if (!biome.dunes) add([stone, stone, shrub], "litter", 0.7 + roll() * 0.8, 0.9);
      },
      woods() {
        add(trees, "tree", 0.95 + roll() * 0.4, 0.6);
        if (inside) add(trees, "tree", 0.65 + roll() * 0.3, 0.95);
      },
      rock() {
        const depth = massif.at(x + 0.5, y + 0.5) ** 2;
        const edge = neighbours.some((cover) => cover !== "rock");
        if (edge) add([stone], "fixed", 1 + roll() * 1.2, 1.3);
        if (edge || roll() < 0.7)
          add(crags, "fixed", edge ? 0.85 + roll() * 0.4 : 1.1 + depth * (0.2 + roll() * 0.8), 0.35);
      },
      scrap: () => add(SCRAP, "ore", 1.15 + roll() * 0.3, 0.25),
      crystal: () => add(CRYSTALS, "ore", 1.1 + roll() * 0.5, 0.35),
    };
    planters[land.coverAt(x + 0.5, y + 0.5)]?.();
  }

  // The last tiles of the margin are too dark to need anything on them.
  const reach = MARGIN - 3;
  for (let y = -reach; y < land.height + reach; y++) {
    for (let x = -reach; x < land.width + reach; x++) plant(x, y);
  }
  for (const { x, y, heading, length, width } of land.bridges) {
    const { deck, trusses } = bridgeOf(length, width);
    const place = { x, y, z: DECK_LEVEL, heading, size: 1, reach: length / 2 + width, tile: -1 };
    props.push({ ...place, shape: deck, role: "floor" }, { ...place, shape: trusses, role: "fixed" });
  }
  return props;
}
