import { TEAM } from "../colours.js";
import { mix3, normalised } from "./maths.js";

/** @typedef {import("./maths.js").Triple} Colour red, green and blue from 0 to 1, in sRGB */

/** @type {(hex: number) => Colour} */
export const rgb = (hex) => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];

/** @type {(colour: Colour, alpha?: number) => string} */
export const css = (colour, alpha = 1) =>
  `rgb(${colour.map((part) => Math.round(part * 255)).join(" ")} / ${alpha})`;

export const WHITE = rgb(0xffffff);
export const DARK = rgb(0x0d1219);

export const TEAMS = TEAM.map((hex) => rgb(Number.parseInt(hex.slice(1), 16)));
const NEUTRAL = rgb(0xe6e9ee);
export const GOLD = rgb(0xffd24a);
export const MENDING = rgb(0x5dffb0);
export const STATIC = rgb(0x9be8ff);

/** @type {(side: number | null) => Colour} */
export const teamColour = (side) => (side === null ? NEUTRAL : TEAMS[side]);

/** By side, for what shines or must stand out against the ground. */
export const TEAM_LIGHTS = TEAMS.map((colour) => mix3(colour, WHITE, 0.4));

/** Towards the sun, as x, up, y. With the sky's light, it shows level ground in its own colour. */
export const SUN = normalised([-0.52, 0.72, 0.46]);
/** @type {Colour} */
export const SUNLIGHT = [0.6, 0.53, 0.38];
/** @type {Colour} */
export const SKYLIGHT = [0.59, 0.64, 0.74];

/**
 * How a shape is coloured: `team` on its team-painted faces, then everything washed towards `wash`.
 * @typedef {{name: string, team: Colour, wash: Colour, washed: number}} ColourScheme
 */

/** @type {(state: string, wash: Colour, washed: number) => ColourScheme[]} */
const bySide = (state, wash, washed) =>
  TEAMS.map((team, side) => ({ name: state + side, team, wash, washed }));

export const COLOUR_SCHEMES = {
  sound: bySide("sound", WHITE, 0),
  stunned: bySide("stunned", STATIC, 0.45),
  remembered: bySide("remembered", WHITE, 0.2),
  wrecked: bySide("wrecked", rgb(0x3a3532), 0.85),
};

/** @type {ColourScheme} */
export const UNOWNED = { name: "unowned", team: NEUTRAL, wash: WHITE, washed: 0 };
