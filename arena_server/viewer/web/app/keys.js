/** @import { Theatre } from "./theatre.js" */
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

/** What each group of keys does; an action is given the index of the key. @param {Theatre} theatre @returns {[string[], string, (index: number) => void][]} */
function bindings(theatre) {
  const { playhead, film } = theatre;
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
      (key) => theatre.gazeAt({ eyes: /** @type {const} */ ([0, null, 1])[key] }),
    ],
    [
      ["w", "a", "s", "d"],
      "Pan",
      (key) => theatre.steer((scene) => scene.pan([0, -PAN, 0, PAN][key], [-PAN, 0, PAN, 0][key])),
    ],
    [["q", "e"], "Turn", (key) => theatre.steer((scene) => scene.turn(TURN * way(key)))],
    [["-", "+"], "Zoom", (key) => theatre.steer((scene) => scene.zoom(ZOOM ** way(key)))],
    [["f"], "Follow the action", () => theatre.follow(!theatre.following)],
    [["m"], "The whole map", () => theatre.steer((scene) => scene.overview())],
    [["o"], "Orders on the map", () => theatre.gazeAt({ orders: !theatre.gaze.orders })],
    [["v"], "Speak the radio", () => theatre.radio.toggleVoice()],
    [["r"], "The report", () => showReport(theatre)],
    [["?"], "These keys", () => showKeys(theatre)],
  ];
}

/** @param {Theatre} theatre */
export function showKeys(theatre) {
  const rows = bindings(theatre).flatMap(([keys, meaning]) => [
    html("dt", {}, ...keys.map((key) => html("kbd", {}, NAMES[key] ?? key.toUpperCase()))),
    html("dd", {}, meaning),
  ]);
  theatre.sheets.open("Keys", html("dl.keys", {}, ...rows));
}

/** @param {Theatre} theatre */
export function listenToKeys(theatre) {
  // A clicked button gives up the focus, so that Space goes on meaning play; one reached with Tab keeps it.
  addEventListener("click", (event) => {
    if (event.detail && event.target instanceof Element) event.target.closest("button")?.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || theatre.sheets.element.open) return;
    const key = event.key === "=" ? "+" : event.key.toLowerCase();
    if (key === " " && event.target instanceof HTMLButtonElement) return;
    if (key === "escape") theatre.gazeAt({ selected: null });
    for (const [keys, , act] of bindings(theatre)) {
      if (!keys.includes(key)) continue;
      event.preventDefault();
      act(keys.indexOf(key));
    }
  });
}
