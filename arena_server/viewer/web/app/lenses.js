/** @import { Side } from "../types.js" */
/** @import { Theatre } from "./theatre.js" */
import { changes, html } from "./dom.js";
import { button } from "./icons.js";

/** @type {[eyes: Side | null, name: string, label: string][]} */
const EYES = [
  [0, "Blue", "Through blue's eyes"],
  [null, "All", "See everything"],
  [1, "Red", "Through red's eyes"],
];

/** The buttons on the field that choose what is seen, and from where. @param {Theatre} theatre */
export function lenses(theatre) {
  const eyes = EYES.map(([side, name, label]) =>
    html(
      `button.${name.toLowerCase()}`,
      { type: "button", title: label, "aria-label": label, onclick: () => theatre.gazeAt({ eyes: side }) },
      name,
    ),
  );
  const orders = button("orders", "Draw orders on the map", () =>
    theatre.gazeAt({ orders: !theatre.gaze.orders }),
  );
  const follow = button("camera", "Follow the action", () => theatre.follow(!theatre.following));
  const overview = button("overview", "Whole map", () => theatre.steer((scene) => scene.overview()));
  const changed = changes();
  return {
    element: html(
      "div.lenses",
      {},
      html("div.choice", { role: "group", "aria-label": "Eyes" }, html("span", {}, "Eyes"), ...eyes),
      html("div.choice", {}, orders, follow, overview),
    ),
    show() {
      const { gaze, following } = theatre;
      if (!changed(gaze.eyes, gaze.orders, following)) return;
      for (const [index, each] of eyes.entries()) each.ariaPressed = String(EYES[index][0] === gaze.eyes);
      orders.ariaPressed = String(gaze.orders);
      follow.ariaPressed = String(following);
    },
  };
}
