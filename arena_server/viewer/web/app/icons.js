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
};

/** @param {keyof typeof STROKES} name */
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
