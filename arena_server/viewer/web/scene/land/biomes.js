import { rgb } from "../palette.js";

/** @import { Colour } from "../palette.js" */

const MEADOW = {
  ground: 0x82aa5a,
  light: 0xa5bd68,
  dark: 0x5f9451,
  rough: 0xa9a468,
  woods: 0x4c8346,
  road: 0xd0b988,
  verge: 0xa39a62,
  shore: 0xe2d3a0,
  foam: 0xeefbf7,
  shallows: 0x7fcdbb,
  water: 0x35a3ad,
  deep: 0x1d6f88,
  rock: 0x8d8f96,
  cap: 0xb3b4ae,
  leaf: 0x2f7d4c,
  leafLight: 0x72ad3f,
  spoil: 0x86694a,
  beyond: 0x101a1e,
};

/**
 * @typedef {"pine" | "snowyPine" | "broadleaf" | "palm" | "cactus" | "snag"} Tree
 * @typedef {Record<keyof typeof MEADOW, Colour> & {trees: Tree[], molten: boolean, dunes: boolean}} Biome
 */

/** @type {(colours: Partial<typeof MEADOW>, trees: Tree[], traits?: Partial<Biome>) => Biome} */
function biome(colours, trees, traits = {}) {
  const all = Object.entries({ ...MEADOW, ...colours }).map(([name, hex]) => [name, rgb(hex)]);
  return { ...Object.fromEntries(all), trees, molten: false, dunes: false, ...traits };
}

const USUAL = biome({}, ["pine", "pine", "broadleaf"]);

const BIOMES = new Map(
  Object.entries({
    "proving-grounds": biome(
      {
        ground: 0xa9b262,
        light: 0xc5c274,
        dark: 0x8aa256,
        rough: 0xb59f6c,
        woods: 0x6e8a45,
        road: 0x8b8b88,
        verge: 0xc9bf94,
        leaf: 0x4f823f,
        leafLight: 0xd8b23c,
        rock: 0x9a9189,
        cap: 0xc2b9a6,
      },
      ["broadleaf", "broadleaf", "pine"],
    ),
    "dune-sea": biome(
      {
        ground: 0xe3c88f,
        light: 0xefdaa6,
        dark: 0xd5b37a,
        rough: 0xdcb06c,
        woods: 0xa5ad62,
        road: 0xb39774,
        verge: 0xcdb083,
        shore: 0xa9b86a,
        rock: 0xa8755a,
        cap: 0xd6a878,
        leaf: 0x4c8a4a,
        leafLight: 0x80a845,
        spoil: 0x927052,
        beyond: 0x211813,
      },
      ["palm", "palm", "cactus"],
      { dunes: true },
    ),
    frostbite: biome(
      {
        ground: 0xe2ebf2,
        light: 0xf6fafd,
        dark: 0xc9d9e8,
        rough: 0xb4c3d1,
        woods: 0xb2c8d4,
        road: 0x9aa3b1,
        verge: 0xc6d0dc,
        shore: 0xf8fcff,
        shallows: 0xb6e2ee,
        water: 0x6db2d3,
        deep: 0x3f7fae,
        rock: 0x8f9db1,
        cap: 0xe9f0f8,
        leaf: 0x2b6457,
        leafLight: 0x477f6c,
        spoil: 0x8a8381,
        beyond: 0x131c29,
      },
      ["snowyPine"],
    ),
    ashlands: biome(
      {
        ground: 0x68626a,
        light: 0x7c7478,
        dark: 0x554f59,
        rough: 0x4b4449,
        woods: 0x4d4a46,
        road: 0x9a8f88,
        verge: 0x58525a,
        shore: 0x2e2529,
        foam: 0x6e1f14,
        shallows: 0x8f3418,
        water: 0xf2621a,
        deep: 0xffb62e,
        rock: 0x403b46,
        cap: 0x6d6672,
        leaf: 0x3a3335,
        leafLight: 0x86765c,
        spoil: 0x54433a,
        beyond: 0x150e11,
      },
      ["snag", "snag", "pine"],
      { molten: true },
    ),
    archipelago: biome(
      {
        ground: 0x7fbd5c,
        light: 0xa3d06a,
        dark: 0x5fa853,
        shore: 0xf3e4b2,
        shallows: 0x7fe3d2,
        water: 0x2bb5bf,
        deep: 0x176c96,
        leaf: 0x2c9152,
        leafLight: 0x66b840,
        beyond: 0x0b1c2c,
      },
      ["palm", "palm", "broadleaf"],
    ),
  }),
);

/** @type {(map: string) => Biome} */
export const biomeOf = (map) => BIOMES.get(map) ?? USUAL;
