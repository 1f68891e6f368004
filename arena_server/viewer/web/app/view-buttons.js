/** @import { Side } from "../types.js" */
/** @import { Viewer } from "./viewer.js" */
import { changes, html } from "./dom.js";
import { button } from "./icons.js";

/** @type {[eyes: Side | null, name: string, label: string][]} */
const EYES = [
  [0, "Blue", "Through blue's eyes"],
  [null, "All", "See everything"],
  [1, "Red", "Through red's eyes"],
];

/** The buttons on the field that choose what is seen, and from where. @param {Viewer} viewer */
export function viewButtons(viewer) {
  const eyes = EYES.map(([side, name, label]) =>
    html(
      `button.${name.toLowerCase()}`,
      { type: "button", title: label, "aria-label": label, onclick: () => viewer.setView({ eyes: side }) },
      name,
    ),
  );
  const orders = button("orders", "Draw orders on the map", () =>
    viewer.setView({ orders: !viewer.view.orders }),
  );
  const follow = button("camera", "Follow the action", () => viewer.follow(!viewer.following));
  const overview = button("overview", "Whole map", () => viewer.steer((scene) => scene.overview()));
  const changed = changes();
  return {
    element: html(
      "div.view-buttons",
      {},
      html("div.choice", { role: "group", "aria-label": "Eyes" }, html("span", {}, "Eyes"), ...eyes),
      html("div.choice", {}, orders, follow, overview),
    ),
    show() {
      const { view, following } = viewer;
      if (!changed(view.eyes, view.orders, following)) return;
      for (const [index, each] of eyes.entries()) each.ariaPressed = String(EYES[index][0] === view.eyes);
      orders.ariaPressed = String(view.orders);
      follow.ariaPressed = String(following);
    },
  };
}
