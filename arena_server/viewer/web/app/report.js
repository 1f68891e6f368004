/** @import { Film } from "../film/film.js" */
/** @import { Header, Seat } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOUR_NAMES, COLOURS, clock, dollars, SIDES, TICKS_PER_SECOND, title, whole } from "../words.js";
import { chart } from "./charts.js";
import { html } from "./dom.js";

/** Ticks of run-up before an event of the chronicle. */
const LEAD_IN = 20;

/** @param {Header} header */
function verdict({ end, seats, tick, battlefield, seed, mutators }) {
  const winner = end?.winner ?? null;
  const loser = winner === null ? "Both sides" : COLOUR_NAMES[1 - winner];
  const how = {
    hq: winner === null ? "Both sides fell together" : `${loser} was destroyed`,
    time: "Time ran out",
    resign: `${loser} resigned`,
    forfeit: `${loser} forfeited`,
  };
  const setting = [title(battlefield.name), ...mutators.map(title), `seed ${seed}`].join(" · ");
  return html(
    `div.verdict.${winner === null ? "free" : COLOURS[winner]}`,
    {},
    html(
      "small",
      {},
      winner === null ? `${seats[0].name} against ${seats[1].name}` : `${COLOUR_NAMES[winner]} victory`,
    ),
    html("h3", {}, winner === null ? (end ? "Draw" : "Unfinished") : `${seats[winner].name} wins`),
    html("p", {}, `${end ? `${how[end.reason]} at` : "Played up to"} ${clock(tick)} · ${setting}`),
  );
}

/** @param {Film} film */
function tally(film) {
  const { seats } = film.header;
  const lost = SIDES.map((side) => film.deaths.values.filter((life) => life.side === side));
  /** @type {[string, (seat: Seat, side: number) => string][]} */
  const rows = [
    ["Opener", (seat) => title(seat.opener ?? "none")],
    ["Units lost", (_, side) => whole(lost[side].filter((life) => !life.kind.building).length)],
    ["Buildings lost", (_, side) => whole(lost[side].filter((life) => life.kind.building).length)],
    ["Scrap destroyed", (_, side) => whole(lost[1 - side].reduce((sum, life) => sum + life.kind.cost, 0))],
  ];
  /** Rows that are left out unless they apply to some seat. @type {(applies: (seat: Seat) => unknown, more: [string, (seat: Seat) => string][]) => void} */
  const where = (applies, more) => {
    if (!seats.some(applies)) return;
    for (const [name, say] of more) rows.push([name, (seat) => (applies(seat) ? say(seat) : "–")]);
  };
  where(
    ({ kind }) => kind !== "ai",
    [
      ["Orders refused", (seat) => `${whole(seat.refused)} of ${whole(seat.orders)}`],
      ["Faults", (seat) => whole(seat.faults)],
    ],
  );
  where(
    ({ usage }) => usage.input + usage.output,
    [
      ["Tokens in", ({ usage }) => whole(usage.input)],
      ["Of those, cached", ({ usage }) => whole(usage.cached)],
      ["Tokens out", ({ usage }) => whole(usage.output)],
      ["Thinking time", ({ usage }) => clock(usage.seconds * TICKS_PER_SECOND)],
      ["Cost", ({ usage }) => dollars(usage.cost)],
    ],
  );
  return html(
    "table.tally",
    {},
    html("tr", {}, html("th.blue", {}, seats[0].name), html("td"), html("th.red", {}, seats[1].name)),
    ...rows.map(([name, say]) =>
      html(
        "tr",
        {},
        html("td", {}, say(seats[0], 0)),
        html("th", {}, name),
        html("td", {}, say(seats[1], 1)),
      ),
    ),
  );
}

/** Every unit that took the field, by kind, with the share that was lost. @param {Film} film */
function unitMix(film) {
  const units = [...new Map(film.lives.map((life) => [life.key, life])).values()].filter(
    (life) => !life.kind.building,
  );
  const dead = new Set(film.deaths.values);
  const kinds = [...new Set(units.map((life) => life.kind))].map((kind) => ({
    kind,
    fielded: SIDES.map((side) => units.filter((life) => life.kind === kind && life.side === side)),
  }));
  kinds.sort((a, b) => b.fielded.flat().length - a.fielded.flat().length);
  const most = Math.max(...kinds.flatMap(({ fielded }) => fielded.map((lives) => lives.length)));
  const rows = kinds.flatMap(({ kind, fielded }) => {
    const [blue, red] = fielded.map((lives, side) => {
      const lost = lives.filter((life) => dead.has(life)).length;
      const bar = html("i");
      bar.style.width = `${(82 * lives.length) / most}%`;
      bar.style.setProperty("--left", `${100 - (100 * lost) / (lives.length || 1)}%`);
      return html(
        `div.bar.${COLOURS[side]}`,
        { title: `${lives.length} fielded, ${lost} lost` },
        bar,
        lives.length || null,
      );
    });
    return [blue, html("span", {}, title(kind.name)), red];
  });
  return html("div.mix", {}, ...rows);
}

/** @param {Viewer} viewer */
function chronicle({ film, playhead, dialog }) {
  /** @param {number} tick */
  const watch = (tick) => {
    dialog.element.close();
    playhead.seek(tick - LEAD_IN);
    playhead.play(true);
  };
  const lines = film.chronicle.map(({ tick, side, kind, text }) =>
    html(
      `li.${kind}.${side === null ? "free" : COLOURS[side]}`,
      {},
      html(
        "button.plain",
        { type: "button", onclick: () => watch(tick) },
        html("time", {}, clock(tick)),
        html("span", {}, text),
      ),
    ),
  );
  return lines.length
    ? html("ol.chronicle", {}, ...lines)
    : html("p.quiet", {}, "Nothing of note has happened.");
}

/** @param {Viewer} viewer */
export function showReport(viewer) {
  const { film } = viewer;
  const { header, status } = film;
  /** @param {string} heading @param {HTMLElement} content */
  const part = (heading, content) => html("section", {}, html("h4", {}, heading), content);
  viewer.dialog.open(
    "After-action report",
    html(
      "div.report",
      {},
      verdict(header),
      status.diverged !== null &&
        html(
          "p.notice.warning",
          {},
          `The replay diverges from the record at ${clock(status.diverged)}. The result and graphs are the record's; losses, units and chronicle are the replay's.`,
        ),
      !status.caughtUp &&
        html(
          "p.notice.busy",
          {},
          `Still replaying: losses and units are counted up to ${clock(film.until)}.`,
        ),
      html(
        "div.charts",
        {},
        chart("Army value", header, (standing) => standing.army),
        chart("Scrap a minute", header, (standing) => standing.income),
        chart("Value of buildings", header, (standing) => standing.buildings),
        chart("Uplinks held", header, (standing) => standing.uplinks),
      ),
      html(
        "div.columns",
        {},
        part("The count", tally(film)),
        part("Units fielded (faded: lost)", unitMix(film)),
        part("Chronicle", chronicle(viewer)),
      ),
    ),
  );
}
