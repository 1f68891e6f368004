/** @import { Kind, Side } from "../types.js" */
import { html } from "../app/dom.js";
import { rasterise } from "../scene/flat/raster.js";
import { cached } from "../scene/maths.js";
import { COLOUR_SCHEMES } from "../scene/palette.js";
import { figureOf } from "../scene/shapes/catalogue.js";
import { join, moved, turned } from "../scene/shapes/solids.js";

/** Across a portrait. It is shown at half this or less, which smooths its edges. */
const PIXELS = 112;
/** @type {Map<string, string>} */
const addresses = new Map();

/** A picture of a kind, from the scene's own model of it. @param {Kind} kind @param {Side} side */
export function portrait(kind, side) {
  const src = cached(addresses, `${side} ${kind.name}`, () => {
    const { body, turret = [], spinner, radius, height } = figureOf(kind);
    const rotors = spinner?.at.map((hub) => moved(spinner.shape, hub)) ?? [];
    const shape = turned(join(body, turret, ...rotors), kind.building ? Math.PI / 9 : Math.PI / 5);
    const scale = PIXELS / Math.max(radius * 2.2, height * 1.2);
    return rasterise(shape, scale, COLOUR_SCHEMES.sound[side]).image.toDataURL();
  });
  return html("img.portrait", { src, alt: "", draggable: "false" });
}
