/** @import { Child } from "../app/dom.js" */
import { fill, html } from "../app/dom.js";

const GAP = 10;

/** The one tooltip. It shows at once, where a browser's own would keep a player waiting. */
export class Tooltip {
  element = html("div.tooltip", { role: "tooltip", hidden: "" });
  /** @type {(() => void) | null} */
  #update = null;

  /** Gives an element a tooltip, to its left or above it. @template {HTMLElement} E @param {E} owner @param {() => Child[]} content @param {"left" | "above" | "below"} [where] */
  attach(owner, content, where = "above") {
    const show = () => {
      if (!owner.isConnected || owner.hidden) return this.hide();
      this.#update = show;
      const { left, top, bottom } = owner.getBoundingClientRect();
      const { width, height } = this.#fill(content());
      const edge = owner.closest("aside")?.getBoundingClientRect().left ?? left;
      if (where === "left") this.#place(edge - width - GAP, top);
      else this.#place(left, where === "above" ? top - height - GAP : bottom + GAP);
    };
    owner.addEventListener("pointerenter", show);
    owner.addEventListener("focusin", () => owner.querySelector(":focus-visible") && show());
    for (const leaving of ["pointerleave", "focusout"])
      owner.addEventListener(
        leaving,
        () => (leaving === "pointerleave" || !owner.matches(":hover")) && this.hide(),
      );
    return owner;
  }

  /** Shows it by the pointer, or hides it if there is nothing to say. @param {MouseEvent} event @param {Child[]} content */
  follow(event, content) {
    if (!content.length) return this.hide();
    this.#update = null;
    this.#fill(content);
    this.#place(event.clientX + 2 * GAP, event.clientY + 2 * GAP);
  }

  /** What it says may have changed. */
  update() {
    this.#update?.();
  }

  hide() {
    this.#update = null;
    this.element.hidden = true;
  }

  /** @param {Child[]} content */
  #fill(content) {
    fill(this.element, ...content).hidden = false;
    return this.element.getBoundingClientRect();
  }

  /** @param {number} x @param {number} y */
  #place(x, y) {
    const { offsetWidth, offsetHeight } = this.element;
    const left = Math.max(GAP, Math.min(x, innerWidth - offsetWidth - GAP));
    const top = Math.max(GAP, Math.min(y, innerHeight - offsetHeight - GAP));
    this.element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }
}
