/** @import { Viewer } from "./viewer.js" */
import { html } from "./dom.js";
import { showReport } from "./report.js";

const PAN = 0.12;
const ZOOM = 1.25;
const TURN = Math.PI / 12;
/** @type {Record<string, string>} */
const NAMES = {
  " ": "Space",
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
  home: "Home",
  end: "End",
};

/** What each group of keys does; an action is given the index of the key. @param {Viewer} viewer @returns {[string[], string, (index: number) => void][]} */
function bindings(viewer) {
  const { playhead, film } = viewer;
  /** @param {number} index */
  const way = (index) => (index ? 1 : -1);
  return [
    [[" "], "Play or pause", () => playhead.play(!playhead.playing)],
    [["arrowleft", "arrowright"], "Back or forward 30 seconds", (key) => playhead.jump(30 * way(key))],
    [[",", "."], "Previous or next round", (key) => playhead.stepRound(way(key))],
    [["arrowdown", "arrowup"], "Slower or faster", (key) => playhead.shiftSpeed(way(key))],
    [["home", "end"], "The start, or the latest", (key) => playhead.seek(key * film.header.tick)],
    [
      ["1", "2", "3"],
      "Blue's eyes, everything, red's eyes",
      (key) => viewer.setView({ eyes: /** @type {const} */ ([0, null, 1])[key] }),
    ],
    [
      ["w", "a", "s", "d"],
      "Pan",
      (key) => viewer.steer((scene) => scene.pan([0, -PAN, 0, PAN][key], [-PAN, 0, PAN, 0][key])),
    ],
    [["q", "e"], "Turn", (key) => viewer.steer((scene) => scene.turn(TURN * way(key)))],
    [["-", "+"], "Zoom", (key) => viewer.steer((scene) => scene.zoom(ZOOM ** way(key)))],
    [["f"], "Follow the action", () => viewer.follow(!viewer.following)],
    [["m"], "The whole map", () => viewer.steer((scene) => scene.overview())],
    [["o"], "Orders on the map", () => viewer.setView({ orders: !viewer.view.orders })],
    [["v"], "Speak the radio", () => viewer.radio.toggleVoice()],
    [["r"], "The report", () => showReport(viewer)],
    [["?"], "These keys", () => showKeys(viewer)],
  ];
}

/** @param {Viewer} viewer */
export function showKeys(viewer) {
  const rows = bindings(viewer).flatMap(([keys, meaning]) => [
    html("dt", {}, ...keys.map((key) => html("kbd", {}, NAMES[key] ?? key.toUpperCase()))),
    html("dd", {}, meaning),
  ]);
  viewer.dialog.open("Keys", html("dl.keys", {}, ...rows));
}

/** @param {Viewer} viewer */
export function listenToKeys(viewer) {
  // A clicked button gives up the focus, so that Space goes on meaning play; one reached with Tab keeps it.
  addEventListener("click", (event) => {
    if (event.detail && event.target instanceof Element) event.target.closest("button")?.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || viewer.dialog.element.open) return;
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    if (key === " " && event.target instanceof HTMLButtonElement) return;
    if (key === "escape") viewer.setView({ selected: null, chosen: null });
    for (const [keys, , act] of bindings(viewer)) {
      if (!keys.includes(key)) continue;
      event.preventDefault();
      act(keys.indexOf(key));
    }
  });
}
