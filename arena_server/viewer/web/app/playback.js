/** @import { Viewer } from "./viewer.js" */
import { clock } from "../words.js";
import { changes, fill, html, write } from "./dom.js";
import { button, icon } from "./icons.js";
import { showKeys } from "./keys.js";
import { SPEEDS } from "./playhead.js";
import { showReport } from "./report.js";

/** The row of buttons under the seek bar. @param {Viewer} viewer */
export function playback(viewer) {
  const { film, playhead } = viewer;
  const play = html("button.play", { type: "button", onclick: () => playhead.play(!playhead.playing) });
  const time = html("span.elapsed");
  const speeds = SPEEDS.map((speed) =>
    html(
      "button",
      { type: "button", onclick: () => playhead.setSpeed(speed) },
      `${speed === 0.5 ? "½" : speed}×`,
    ),
  );
  const live = html(
    "button.live",
    { type: "button", title: "Go to the latest round", onclick: () => viewer.goLive() },
    "Live",
  );
  const gallery = document.body.dataset.gallery;
  const changed = changes();
  return {
    element: html(
      "nav.playback",
      { "aria-label": "Playback" },
      html(
        "div.start",
        {},
        html(
          "a.brand",
          { href: gallery, title: gallery && "All battles" },
          "Battle ",
          html("b", {}, "Drones"),
        ),
        time,
        live,
      ),
      html(
        "div.moves",
        {},
        button("back", "Back 30 seconds", () => playhead.jump(-30), "30"),
        button("previous", "Previous round", () => playhead.stepRound(-1)),
        play,
        button("next", "Next round", () => playhead.stepRound(1)),
        button("forward", "Forward 30 seconds", () => playhead.jump(30), "30"),
      ),
      html(
        "div.end",
        {},
        html("div.choice.speeds", { role: "group", "aria-label": "Speed" }, ...speeds),
        button("keys", "Keys", () => showKeys(viewer)),
        button("report", "Report", () => showReport(viewer), "Report"),
      ),
    ),
    show() {
      write(time, `${clock(playhead.tick)} / ${clock(film.header.tick)}`);
      const following = playhead.keepingUp;
      if (!changed(playhead.playing, playhead.speed, film.status.live, following)) return;
      fill(play, icon(playhead.playing ? "pause" : "play"));
      play.setAttribute("aria-label", playhead.playing ? "Pause" : "Play");
      for (const [index, each] of speeds.entries())
        each.ariaPressed = String(SPEEDS[index] === playhead.speed);
      live.hidden = !film.status.live;
      live.ariaPressed = String(following);
    },
  };
}
