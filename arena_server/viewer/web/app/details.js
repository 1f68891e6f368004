/** @import { Moment } from "../types.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOURS, title, whole } from "../words.js";
import { changes, fill, html } from "./dom.js";
import { button } from "./icons.js";

const STATES = /** @type {const} */ (["remembered", "stunned", "anchored"]);

/** The card for the thing that was clicked. @param {Viewer} viewer */
export function details(viewer) {
  const element = html("div.details");
  const changed = changes();
  return {
    element,
    /** @param {Moment} moment */
    show({ things, selected, eyes }) {
      const thing = things.find(({ key }) => key === selected);
      element.hidden = !thing;
      if (!thing) return;
      const { kind, side, health, rank } = thing;
      const { tick } = viewer.playhead;
      const life = viewer.film.livesAt(tick, eyes).find(({ key }) => key === selected);
      const doing = eyes === null || eyes === side ? life?.doing.at(tick) : "";
      const states = [doing, ...STATES.filter((state) => thing[state])].filter(Boolean).join(", ");
      const { width, height } = viewer.film.header.battlefield;
      // Red writes coordinates in its own frame.
      const place = eyes === 1 ? [width - thing.x, height - thing.y] : [thing.x, thing.y];
      const tile = place.map((centre) => Math.floor(centre - (kind.size - 1) / 2)).join(",");
      if (!changed(selected, thing.id, health, rank, states, tile)) return;
      const bar = html("i");
      bar.style.width = `${health * 100}%`;
      /** @param {string} name @param {string} value */
      const fact = (name, value) => [html("dt", {}, name), html("dd", {}, value)];
      element.className = `details ${COLOURS[side]}`;
      fill(
        element,
        html(
          "header",
          {},
          html("h3", {}, title(kind.name)),
          html("span", {}, `#${thing.id} ${"★".repeat(rank)}`),
          button("close", "Close details", () => viewer.setView({ selected: null })),
        ),
        html("div.vital", {}, bar),
        html(
          "dl",
          {},
          ...fact("Health", `${Math.round(health * 100)}% of ${whole(kind.hp)}, ${kind.armour}`),
          ...(states ? fact("Now", states) : []),
          ...fact("Tile", tile),
          ...kind.weapons.flatMap((gun) =>
            fact(title(gun.damage), `${gun.hits.join(" and ")}, range ${gun.range}`),
          ),
        ),
      );
    },
  };
}
