/** @import { Header } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOURS, clock, SIDES } from "../words.js";
import { changes, fill, html } from "./dom.js";
import { button } from "./icons.js";

/** Ticks after which a line is old news. */
const FRESH = 300;

/** @param {Header["radio"][number]} line */
function speak([, side, text]) {
  // Some browsers' voices are on a server, and nothing here may go to the network.
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voices[side % voices.length] ?? null;
  utterance.pitch = side ? 0.7 : 1.1;
  speechSynthesis.speak(utterance);
}

/** The ticker under the field: what each side last said, on its own side. @param {Viewer} viewer */
export function radio({ film, playhead }) {
  const lines = SIDES.map((side) => ({ side, element: html(`p.${COLOURS[side]}`), changed: changes() }));
  let aloud = false;
  const toggleVoice = () => {
    aloud = !aloud;
    voice.ariaPressed = String(aloud);
    speechSynthesis.cancel();
  };
  const voice = button("speak", "Speak the radio", toggleVoice, "Radio");
  voice.ariaPressed = "false";
  return {
    element: html("section.radio", { "aria-label": "Radio" }, lines[0].element, voice, lines[1].element),
    toggleVoice,
    show() {
      /** @type {Header["radio"]} */
      const news = [];
      for (const { side, element, changed } of lines) {
        const line = film.header.radio.findLast(([tick, who]) => who === side && tick <= playhead.tick);
        const fresh = line && playhead.tick - line[0] < FRESH;
        element.classList.toggle("stale", !fresh);
        if (!changed(line?.[0], line?.[2])) continue;
        if (line) fill(element, html("time", {}, clock(line[0])), html("q", {}, line[2]));
        else fill(element, html("span.quiet", {}, "Radio silence"));
        if (fresh) news.push(line);
      }
      if (!aloud || !playhead.playing || !news.length) return;
      // At speed, lines come faster than they can be said.
      if (speechSynthesis.pending) speechSynthesis.cancel();
      for (const line of news) speak(line);
    },
  };
}
