import { fill, html } from "./dom.js";
import { button } from "./icons.js";

/** The one dialog, for the report, a raw entry or the keys. */
export function dialog() {
  const element = /** @type {HTMLDialogElement} */ (
    html("dialog.dialog", { onclick: (event) => event.target === element && element.close() })
  );
  return {
    element,
    /** @param {string} heading @param {HTMLElement} content */
    open(heading, content) {
      element.ariaLabel = heading;
      fill(
        element,
        html(
          "header",
          {},
          html("h2", {}, heading),
          button("close", "Close", () => element.close()),
        ),
        html("div.content", { tabindex: -1, autofocus: "" }, content),
      );
      element.showModal();
    },
  };
}
