/** @import { Side } from "../types.js" */
/** @import { Film } from "../film/film.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOUR_NAMES, COLOURS, clock, SIDES, title, whole } from "../words.js";
import { changes, fill, html, write } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Film} film @param {Side} side */
function team(film, side) {
  const name = html("h2.name");
  const opener = html("span.tag");
  const health = html("i");
  const figures = /** @type {const} */ ([
    ["army", "Army value"],
    ["scrap", "Scrap"],
    ["income", "Scrap a minute"],
    ["meter", "Calldown meter"],
  ]).map(([figure, meaning]) => {
    const value = html("b");
    return {
      value,
      element: html(
        `span.figure.${figure}`,
        { title: meaning },
        icon(figure),
        value,
        html("small", {}, figure),
      ),
    };
  });
  const element = html(
    `section.team.${COLOURS[side]}`,
    { "aria-label": COLOUR_NAMES[side] },
    html(
      "div.who",
      {},
      name,
      html("div.under", {}, html("div.vital", { title: "HQ health" }, health), opener),
    ),
    html("div.figures", {}, ...figures.map((figure) => figure.element)),
  );
  /** @param {number} tick */
  const show = (tick) => {
    const seat = film.header.seats[side];
    const [hq, army] = film.standings[side].at(tick) ?? [0, 0];
    const values = [army, ...(film.funds.at(tick)?.[side] ?? [0, 0, 0])];
    write(name, seat.name);
    name.title = seat.fullName;
    write(opener, seat.opener ?? "");
    health.style.width = `${hq}%`;
    for (const [index, value] of values.entries()) write(figures[index].value, whole(value));
  };
  return { element, show };
}

/** The strip across the top: both sides' standing, the clock and the Uplinks. @param {Viewer} viewer */
export function scoreboard({ film, playhead }) {
  const teams = SIDES.map((side) => team(film, side));
  const time = html("time", { id: "clock" });
  const round = html("span", { id: "round" });
  const uplinks = html("div.uplinks", { title: "Uplinks" });
  const middle = html(
    "div.middle",
    {},
    time,
    html("div.where", {}, round, html("span.map", {}, title(film.header.battlefield.name))),
    uplinks,
  );
  const beat = changes();
  const captured = changes();
  return {
    element: html("header.scoreboard", {}, teams[0].element, middle, teams[1].element),
    show() {
      const tick = Math.floor(playhead.tick);
      if (!beat(playhead.running ? Math.floor(tick / 5) : -tick, film.header, film.reels)) return;
      write(time, clock(tick));
      write(round, `Round ${playhead.round}`);
      for (const each of teams) each.show(tick);
      const owners = (film.uplinks.at(tick)?.[1] ?? []).map(([owner]) =>
        owner === null ? "free" : COLOURS[owner],
      );
      const order = ["blue", "free", "red"];
      owners.sort((a, b) => order.indexOf(a) - order.indexOf(b));
      if (captured(...owners)) fill(uplinks, ...owners.map((owner) => html(`i.${owner}`)));
    },
  };
}
