import { fill, html } from "./dom.js";
import { button } from "./icons.js";

/** The one dialog, for the report, a raw entry or the keys. */
export function dialog() {
  const element = /** @type {HTMLDialogElement} */ (
    html("dialog.dialog", { onclick: (event) => event.target === element && element.close() })
  );
  /** @type {(() => void) | undefined} */
  let update;
  return {
    element,
    /** @param {string} heading @param {HTMLElement} content @param {() => void} [refresh] keeps the content up to date */
    open(heading, content, refresh) {
      update = refresh;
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
    show() {
      if (element.open) update?.();
    },
  };
}
