import { html, svg } from "./dom.js";

const STROKES = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  previous: "M6 6v12M18 6v12l-8-6z",
  next: "M18 6v12M6 6v12l8-6z",
  back: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  forward: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  overview: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  orders: "M5 19L18 6M10 6h8v8",
  speak: "M4 9h4l5-4v14l-5-4H4zM17 8a5.5 5.5 0 0 1 0 8",
  report: "M5 20V11M12 20V4M19 20v-6",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  close: "M6 6l12 12M18 6L6 18",
  ok: "M5 12.5l4.5 4.5L19 7.5",
  scrap: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  income: "M3 17l6-6 4 4 8-8M15 7h6v6",
  army: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
  meter: "M13 2L5 14h6l-1 8 8-12h-6z",
  move: "M4 12h15M13 6l6 6-6 6",
  attack: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 2v6M12 16v6M2 12h6M16 12h6",
  stop: "M6 6h12v12H6z",
  board: "M12 20V9M7 13l5-5 5 5M4 4h16",
  unload: "M12 4v11M7 11l5 5 5-5M4 20h16",
  lift: "M4 4h16M8 4l2 9M16 4l-2 9M7 13h10v7H7z",
  anchor: "M12 7v14M12 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4M4 13a8 8 0 0 0 16 0M8 11h8",
  flag: "M6 21V4h12l-3 4 3 4H6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  repeat: "M17 2l4 4-4 4M3 11V9a3 3 0 0 1 3-3h15M7 22l-4-4 4-4M21 13v2a3 3 0 0 1-3 3H3",
  onward: "M5 6l6 6-6 6M13 6l6 6-6 6",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  home: "M4 11l8-7 8 7v9H4z",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: STROKES[name] }),
  );

/** @param {keyof typeof STROKES} name @param {string} label @param {() => void} onclick @param {string} [text] */
export const button = (name, label, onclick, text) =>
  html(
    "button",
    { type: "button", title: label, "aria-label": label, onclick },
    icon(name),
    text && html("span", {}, text),
  );
