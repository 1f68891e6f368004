// Everything on the page is made here, from nodes and never from markup, so a player's words stay text.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  const shown = children.filter((child) => child !== null && child !== undefined && child !== false);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @template {Element} E @param {E} element @param {string[]} classes @param {Attributes} attributes @param {Child[]} children */
function populate(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/** @param {string} tag such as `p.note.blue` @param {Attributes} [attributes] @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return populate(document.createElement(name), classes, attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", name),
    classes,
    attributes,
    children,
  );
}

/** Sets the text only if it differs, since each change costs a layout. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A test of whether the things it is given differ from those of its last call. */
export function changes() {
  /** @type {unknown[] | null} */
  let last = null;
  /** @param {unknown[]} now */
  return (...now) => {
    const same = last?.length === now.length && now.every((value, index) => value === last?.[index]);
    last = now;
    return !same;
  };
}

/** @param {string} selector @returns {HTMLElement} */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
