/** @import { Moment } from "../types.js" */
/** @import { Theatre } from "./theatre.js" */
import { COLOURS, title, whole } from "../words.js";
import { changes, fill, html } from "./dom.js";
import { button } from "./icons.js";

const STATES = /** @type {const} */ (["remembered", "stunned", "anchored"]);

/** The card for the thing that was clicked. @param {Theatre} theatre */
export function details(theatre) {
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
      const { tick } = theatre.playhead;
      const life = theatre.film.livesAt(tick, eyes).find(({ key }) => key === selected);
      const doing = eyes === null || eyes === side ? life?.doing.at(tick) : "";
      const states = [doing, ...STATES.filter((state) => thing[state])].filter(Boolean).join(", ");
      const tile = [thing.x, thing.y].map((centre) => Math.floor(centre - (kind.size - 1) / 2)).join(",");
      if (!changed(selected, health, rank, states, tile)) return;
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
          button("close", "Close details", () => theatre.gazeAt({ selected: null })),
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
