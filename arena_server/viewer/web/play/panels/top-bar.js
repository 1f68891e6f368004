/** @import { Game } from "../game.js" */
import { changes, fill, html, write } from "../../app/dom.js";
import { icon } from "../../app/icons.js";
import { COLOURS, clock, title, whole } from "../../words.js";
import { LESSONS, lesson } from "../lessons.js";

const FIGURES = /** @type {const} */ ([
  ["scrap", "Scrap to spend, after this round's orders"],
  ["income", "Scrap a minute"],
  ["army", "What your fighting units cost"],
  ["meter", "The meter, from 0 to 100, which pays for calldowns"],
]);

/** The strip across the top: the side's standing, the clock, the Uplinks and the enemy's name. @param {Game} game */
export function topBar(game) {
  const { film, setup, side, rounds } = game;
  const values = FIGURES.map(() => html("b"));
  const health = html("i");
  const opener = html("span.tag");
  const [mine, theirs] = [
    setup.seats[side].name,
    setup.drill ? title(setup.drill.name) : setup.seats[1 - side].name,
  ];
  const own = html(
    `section.team.${COLOURS[side]}`,
    {},
    html(
      "div.who",
      {},
      html("h2.name", {}, mine === "human" ? "You" : mine),
      html("div.under", {}, html("div.vital", { title: "HQ health" }, health), html("span.tag", {}, "HQ")),
    ),
    html(
      "div.figures",
      {},
      ...FIGURES.map(([name, meaning], index) =>
        html(`span.figure.${name}`, { title: meaning }, icon(name), values[index], html("small", {}, name)),
      ),
    ),
  );
  const enemy = html(
    `section.team.${COLOURS[1 - side]}`,
    {},
    html("div.who", {}, html("h2.name", {}, theirs), html("div.under", {}, opener)),
  );
  const [time, round, uplinks] = [
    html("time", { id: "clock" }),
    html("span", { id: "round" }),
    html("div.uplinks", { title: "Uplinks" }),
  ];
  const where = html("div.where", {}, round, html("span.map", {}, `Ends at ${clock(setup.maxTicks)}`));
  const middle = html("div.middle", {}, time, where, uplinks);
  const about = lesson ? `Drill ${lesson} of ${LESSONS}` : setup.drill ? "Drill" : "Enemy";
  const of = setup.drill ? ` of ${Math.ceil(setup.maxTicks / setup.round)}` : "";
  const captured = changes();
  document.title = `${setup.drill ? "" : "You vs "}${theirs} | Battle Drones`;
  return {
    element: html("header.scoreboard", {}, ...(side ? [enemy, middle, own] : [own, middle, enemy])),
    show() {
      const { state } = game;
      const tick = Math.floor(rounds.tick);
      const [hq, army] = film.standings[side].at(tick) ?? [0, 0];
      const [scrap, income, meter] = film.funds.at(tick)?.[side] ?? [0, 0, 0];
      const settled = !rounds.playing && !state.end;
      const left = settled ? state.scrap : Math.max(0, scrap - (state.end ? 0 : state.spent));
      for (const [index, value] of [left, income, army, settled ? state.meter : meter].entries())
        write(values[index], whole(value));
      health.style.width = `${hq}%`;
      write(opener, state.enemyOpener ? `Enemy · opened with ${title(state.enemyOpener)}` : about);
      write(time, clock(tick));
      write(round, `Round ${rounds.playing ? Math.floor(tick / setup.round) + 1 : state.round}${of}`);
      const owners = (film.uplinks.at(tick)?.[1] ?? []).map(([owner]) =>
        owner === null ? "free" : COLOURS[owner],
      );
      if (captured(...owners)) fill(uplinks, ...owners.map((owner) => html(`i.${owner}`)));
    },
  };
}
