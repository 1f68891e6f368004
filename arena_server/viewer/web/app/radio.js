/** @import { Programme } from "../film/format.js" */
/** @import { Theatre } from "./theatre.js" */
import { COLOUR_NAMES, COLOURS, clock } from "../words.js";
import { changes, fill, html } from "./dom.js";
import { button, icon } from "./icons.js";

const LINES = 2;

/** @param {Programme["radio"][number]} line */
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

/** The ticker under the field: what the sides last said. @param {Theatre} theatre */
export function radio({ film, playhead }) {
  const lines = html("div.lines");
  let aloud = false;
  let heard = 0;
  const voice = button("speak", "Speak the radio", () => {
    aloud = !aloud;
    voice.ariaPressed = String(aloud);
    speechSynthesis.cancel();
  });
  voice.ariaPressed = "false";
  const changed = changes();
  return {
    element: html(
      "section.radio",
      { "aria-label": "Radio" },
      html("h3", {}, icon("radio"), html("span", {}, "Radio")),
      lines,
      voice,
    ),
    toggleVoice: () => voice.click(),
    show() {
      const said = film.programme.radio.filter(([tick]) => tick <= playhead.tick);
      if (!changed(said.length)) return;
      const latest = said.slice(-LINES);
      if (aloud && playhead.playing) {
        // At speed, lines come faster than they can be said.
        if (speechSynthesis.pending) speechSynthesis.cancel();
        for (const line of said.slice(heard).slice(-LINES)) speak(line);
      }
      heard = said.length;
      fill(
        lines,
        !latest.length && html("p.quiet", {}, "Radio silence."),
        ...latest.map(([tick, side, text]) =>
          html(
            `p.${COLOURS[side]}`,
            { title: text },
            html("time", {}, clock(tick)),
            html("b", {}, COLOUR_NAMES[side]),
            html("q", {}, text),
          ),
        ),
      );
    },
  };
}
