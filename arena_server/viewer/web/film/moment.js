/** @import { Marker, Moment, Point, Side, Thing } from "../types.js" */
/** @import { Film } from "./film.js" */
/** @import { Order } from "./format.js" */
import { SIDES, TICKS_PER_SECOND } from "../words.js";
import { Life } from "./life.js";

const SHOT_LASTS = 6;
const BLAST_LASTS = 20;
const DEATH_LASTS = 200;

/**
 * @typedef {object} ViewOptions
 * @property {Side | null} eyes
 * @property {number | null} selected
 * @property {Order | null} pointed the order under the pointer, or with the focus
 * @property {Order | null} chosen the order that was last clicked, until the round changes
 * @property {boolean} orders whether to draw orders
 */

/** The field at a tick, which may have a fraction. @param {Film} film @param {number} tick @param {ViewOptions} view @returns {Moment} */
export function momentOf(film, tick, view) {
  const { eyes } = view;
  const { battlefield, grain } = film.header;
  const sight = eyes === null ? null : film.sight[eyes].at(tick);
  /** @param {number} since */
  const age = (since) => (tick - since) / TICKS_PER_SECOND;
  /** @param {{side: Side} & Point} it */
  const inSight = ({ side, x, y }) =>
    !sight || side === eyes || sight[Math.floor(y) * battlefield.width + Math.floor(x)] === 1;
  /** A side has numbers of its own for the enemy's things, and is told no rank and no passengers. @param {Thing} thing */
  const known = (thing) =>
    eyes === null || thing.side === eyes
      ? thing
      : { ...thing, id: film.aliases.get(thing.key) ?? 0, rank: 0, laden: thing.laden && thing.kind.mines };

  return {
    seconds: tick / TICKS_PER_SECOND,
    eyes,
    sight,
    ore: film.ore[eyes ?? 2].at(tick),
    selected: view.selected,
    things: [
      ...film.livesAt(tick, eyes).map((life) => known(life.at(tick))),
      ...remembered(film, tick, eyes),
    ],
    shots: film.shots
      .recent(tick, SHOT_LASTS)
      .filter((shot) => shot.shooter.shownTo(eyes, shot.tick) && shot.victim.shownTo(eyes, shot.tick))
      .map(({ shooter, victim, damage, tick: fired }) => ({
        side: shooter.side,
        damage,
        from: shooter.placeAt(tick),
        to: victim.placeAt(tick),
        fromAir: shooter.flyingAt(fired),
        toAir: victim.flyingAt(fired),
        age: age(fired),
      })),
    shells: film.shells
      .recent(tick, DEATH_LASTS)
      .filter(([, , lands]) => tick < lands)
      .map(([fired, side, lands, x, y, toX, toY]) => ({
        side,
        from: film.place(x, y),
        to: film.place(toX, toY),
        progress: (tick - fired) / (lands - fired),
      }))
      .filter(({ side, to }) => inSight({ side, ...to })),
    blasts: film.blasts
      .recent(tick, BLAST_LASTS)
      .map(([at, side, cause, x, y, r]) => ({
        side,
        cause,
        ...film.place(x, y),
        radius: r / grain,
        age: age(at),
      }))
      .filter(inSight),
    deaths: film.deaths
      .recent(tick, DEATH_LASTS)
      .filter((life) => life.shownTo(eyes, life.until))
      .map((life) => ({ ...life.at(life.until), age: age(life.until) })),
    strikes: film.strikes
      .recent(tick, Infinity)
      .filter(([, , lands]) => tick < lands)
      .map(([called, side, lands, name, x, y, radius]) => ({
        side,
        name,
        ...film.place(x, y),
        radius: radius / grain,
        progress: (tick - called) / (lands - called),
        secondsLeft: -age(lands),
      })),
    drops: (film.drops.at(tick)?.[1] ?? []).map(([x, y, prize, announced, lands]) => ({
      ...film.place(x, y),
      prize,
      progress: tick >= lands ? 1 : (tick - announced) / (lands - announced),
    })),
    uplinks: (film.uplinks.at(tick)?.[1] ?? []).map(([owner, bar, contested]) => ({
      owner,
      bar: bar / 100,
      contested,
    })),
    markers: markers(film, tick, view),
  };
}

/** @param {Film} film @param {number} tick @param {Side | null} eyes @returns {Thing[]} */
function remembered(film, tick, eyes) {
  if (eyes === null) return [];
  return (film.memories[eyes].at(tick) ?? []).map(([key, id, kind, x, y, health]) => ({
    ...new Life(0, key, id, film.header.battlefield.kinds[kind], film.place(x, y)).at(0),
    health: health / 100,
    remembered: true,
  }));
}

/** @param {Film} film @param {number} tick @param {ViewOptions} view @returns {Marker[]} */
function markers(film, tick, { eyes, pointed, chosen, orders }) {
  const round = film.roundAt(tick);
  const progress = Math.min(1, (tick - film.startOf(round)) / film.header.round);
  return SIDES.flatMap((side) =>
    film.turns[side].recent(round, Infinity).flatMap((turn) =>
      turn.orders.flatMap((order) => {
        const highlighted = order === (pointed ?? chosen);
        const current = orders && turn.round === round && (eyes === null || eyes === side);
        // A calldown that was accepted has a warning and a label of its own.
        const announced = order.verb === "calldown" && order.ok;
        if (!order.to || !(highlighted || (current && !announced))) return [];
        const { verb, from, to, ok } = order;
        const label = `${ok ? "" : "refused: "}${order.label}`;
        return [
          { side, verb, from, to, refused: !ok, label, progress: highlighted ? 0 : progress, highlighted },
        ];
      }),
    ),
  );
}
