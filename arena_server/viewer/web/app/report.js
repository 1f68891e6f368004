/** @import { Film } from "../film/film.js" */
/** @import { Header, Seat } from "../film/format.js" */
/** @import { Viewer } from "./viewer.js" */
import { COLOUR_NAMES, COLOURS, capitalised, clock, TICKS_PER_SECOND, title, whole } from "../words.js";
import { chanceChart, chart } from "./charts.js";
import { changes, fill, html } from "./dom.js";
import { reviewSection } from "./review.js";

/** Ticks of run-up before an event of the chronicle. */
const LEAD_IN = 20;

/** @param {Header} header */
function verdict({ end, seats, tick, battlefield, seed, mutators, goal }) {
  const winner = end?.winner ?? null;
  const setting = [title(battlefield.name), ...mutators.map(title), `seed ${seed}`].join(" · ");
  return html(
    `div.verdict.${winner === null ? "free" : COLOURS[winner]}`,
    {},
    html(
      "small",
      {},
      winner === null ? `${seats[0].name} against ${seats[1].name}` : `${COLOUR_NAMES[winner]} victory`,
    ),
    html(
      "h3",
      {},
      winner === null ? (end ? (end.verdict ?? "Draw") : "Unfinished") : `${seats[winner].name} wins`,
    ),
    html("p", {}, `${end ? `${capitalised(end.why)} at` : "Played up to"} ${clock(tick)} · ${setting}`),
    ...(goal ? [html("p", {}, goal)] : []),
  );
}

/** @param {Film} film */
function tally(film) {
  const { seats } = film.header;
  const { losses } = film;
  /** @type {[string, (seat: Seat, side: number) => string][]} */
  const rows = [
    ["Opener", (seat) => title(seat.opener ?? "none")],
    ["Units lost", (_, side) => whole(losses[side].units)],
    ["Buildings lost", (_, side) => whole(losses[side].buildings)],
    ["Scrap destroyed", (_, side) => whole(losses[1 - side].scrap)],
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
      ["Cost", ({ cost }) => cost],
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
function unitMix({ losses }) {
  const all = losses.flatMap(({ byKind }) => byKind).sort((a, b) => b[1] - a[1]);
  const rows = [...new Set(all.map(([kind]) => kind))].flatMap((kind) => {
    const [blue, red] = losses.map(({ byKind }, side) => {
      const [, fielded, lost] = byKind.find(([name]) => name === kind) ?? [kind, 0, 0];
      const bar = html("i");
      bar.style.width = `${(82 * fielded) / all[0][1]}%`;
      bar.style.setProperty("--left", `${100 - (100 * lost) / (fielded || 1)}%`);
      return html(
        `div.bar.${COLOURS[side]}`,
        { title: `${fielded} fielded, ${lost} lost` },
        bar,
        fielded || null,
      );
    });
    return [blue, html("span", {}, title(kind)), red];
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
function sections(viewer) {
  const { film } = viewer;
  const { header, status } = film;
  /** @param {string} heading @param {HTMLElement} content */
  const part = (heading, content) => html("section", {}, html("h4", {}, heading), content);
  return [
    verdict(header),
    status.diverged !== null &&
      html(
        "p.notice.warning",
        {},
        `The replay diverges from the record at ${clock(status.diverged)}. The result and graphs are the record's; losses, units and chronicle are the replay's.`,
      ),
    !status.caughtUp &&
      html("p.notice.busy", {}, `Still replaying: losses and units are counted up to ${clock(film.until)}.`),
    html(
      "div.charts",
      {},
      film.chance.length > 0 && chanceChart(film.chance, header, film.uncalibrated),
      chart("Army value", header, (standing) => standing.army),
      chart("Scrap a minute", header, (standing) => standing.income),
      chart("Value of buildings", header, (standing) => standing.buildings),
      chart("Uplinks held", header, (standing) => standing.uplinks),
    ),
    reviewSection(film, (tick) => {
      viewer.dialog.element.close();
      viewer.playhead.stopAt(tick);
    }),
    html(
      "div.columns",
      {},
      part("The count", tally(film)),
      part("Units fielded (faded: lost)", unitMix(film)),
      part("Chronicle", chronicle(viewer)),
    ),
  ];
}

/** The report fills in as more of the film arrives. @param {Viewer} viewer */
export function showReport(viewer) {
  const { film } = viewer;
  const report = html("div.report");
  const grown = changes();
  const update = () => {
    if (!grown(film.header, film.losses, film.status.caughtUp)) return;
    const scrolled = report.querySelector(".chronicle")?.scrollTop ?? 0;
    fill(report, ...sections(viewer));
    report.querySelector(".chronicle")?.scrollTo(0, scrolled);
  };
  update();
  viewer.dialog.open("After-action report", report, update);
}
