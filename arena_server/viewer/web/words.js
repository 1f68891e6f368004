/** @import { Side } from "./types.js" */

export const TICKS_PER_SECOND = 10;
/** @type {Side[]} */
export const SIDES = [0, 1];
export const COLOURS = ["blue", "red"];
export const COLOUR_NAMES = ["Blue", "Red"];

/** M:SS. @param {number} tick */
export function clock(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** `flak-crawler` as `Flak crawler`. @param {string} name */
export function title(name) {
  return capitalised(name.replace(/[-_]/g, " ").replace(/^(hq|sam|emp)\b/, (short) => short.toUpperCase()));
}

/** @param {number} value */
export const whole = (value) => Math.round(value).toLocaleString("en");

/** 12,345 as 12K. @param {number} value */
export const brief = (value) => value.toLocaleString("en", { notation: "compact" });

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
