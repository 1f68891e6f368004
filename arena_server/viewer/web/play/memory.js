// What the browser keeps between visits. A browser may refuse to keep anything.

/** @param {string} name @param {"localStorage" | "sessionStorage"} [store] */
export function recall(name, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`battledrones ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value @param {"localStorage" | "sessionStorage"} [store] */
export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(`battledrones ${name}`, JSON.stringify(value));
  } catch {}
}
