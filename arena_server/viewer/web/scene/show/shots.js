import { bearing, clamp, dice, distance } from "../maths.js";
import { INKS, TEAM_GLOWS, TEAM_INKS, TEAM_TINTS } from "./inks.js";
import { ALTITUDE, ahead, between, raised } from "./places.js";

/** @import { Moment, Point, Shell, Shot } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Placed } from "./places.js" */
/** @typedef {Omit<Shot, "from" | "to"> & {from: Place, to: Place, seed: number}} Aimed */

/** @type {(brush: Brush, placed: Placed[], moment: Moment) => void} */
export function showShots(brush, placed, { shots, shells }) {
  const drawnAt = new Map(placed.map(({ thing, at }) => [`${thing.x} ${thing.y} ${thing.flying}`, at]));
  /**
   * A shot joins two things where they are drawn, which can be a little way from where they are.
   * @type {(point: Point, flying: boolean) => Place}
   */
  const endAt = (point, flying) => {
    const at = drawnAt.get(`${point.x} ${point.y} ${flying}`) ?? raised(point, flying ? ALTITUDE : 0);
    return raised(at, at.z + (flying ? 0.1 : 0.3));
  };
  for (const shot of shots) {
    if (!brush.camera.sees(shot.to, 9)) continue;
    const seed = Math.round((brush.seconds - shot.age) * 10) + (shot.from.x >> 2) * 31;
    const gun = endAt(shot.from, shot.fromAir);
    const target = endAt(shot.to, shot.toAir);
    const angle = bearing(gun, target);
    const from = ahead(gun, angle, Math.min(0.5, distance(gun, target) / 2));
    const to = shot.damage === "repair" ? target : ahead(target, dice(seed, 1) * 7, 0.18);
    (STYLES.get(shot.damage) ?? tracer)(brush, { ...shot, from, to, seed });
  }
  for (const shell of shells) showShell(brush, shell);
}

/**
 * A flash that lasts a fifth of a second from `age` 0.
 * @type {(brush: Brush, at: Place, age: number, size: number, seed: number) => void}
 */
function flash(brush, at, age, size, seed) {
  const left = 1 - age / 0.2;
  if (age < 0 || left <= 0) return;
  brush.sprite("glow", at, size * 2.2, INKS.fire, left * 0.4);
  brush.sprite("flash", at, size * (0.6 + left * 0.6), INKS.flame, clamp(left * 2), seed);
  brush.sprite("flash", at, size * 0.65 * left, INKS.spark, 1, seed + 1);
}

/** @type {(brush: Brush, at: Place, age: number, size: number) => void} */
function puff(brush, at, age, size) {
  if (age > 0)
    brush.sprite("puff", raised(at, at.z + age * 0.6), size * (0.6 + age * 2), INKS.smoke, 0.55 - age * 1.5);
}

/** @type {(brush: Brush, shot: Aimed, seconds: number, width: number) => void} */
function bolt(brush, { from, to, age, side }, seconds, width) {
  const share = (age + 0.04) / seconds;
  const tail = share - 1.1 / Math.max(1.5, distance(from, to));
  if (tail >= 1) return;
  const ends = /** @type {const} */ ([between(from, to, clamp(tail)), between(from, to, clamp(share))]);
  brush.streak("beam", ...ends, width * 3.6, TEAM_INKS[side], 0.85);
  brush.streak("line", ...ends, width, INKS.spark, 1);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function tracer(brush, shot) {
  flash(brush, shot.from, shot.age, 0.17, shot.seed);
  bolt(brush, shot, 0.28, 0.022);
  flash(brush, shot.to, shot.age - 0.24, 0.15, shot.seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function cannon(brush, shot) {
  flash(brush, shot.from, shot.age, 0.36, shot.seed);
  brush.sprite("puff", shot.from, 0.15 + shot.age * 0.5, INKS.steam, 0.6 - shot.age);
  bolt(brush, shot, 0.26, 0.045);
  puff(brush, shot.to, shot.age - 0.24, 0.35);
  flash(brush, shot.to, shot.age - 0.22, 0.36, shot.seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function flak(brush, shot) {
  flash(brush, raised(shot.from, shot.from.z + 0.3), shot.age, 0.18, shot.seed);
  bolt(brush, shot, 0.22, 0.018);
  const burst = ahead(shot.to, shot.seed, 0.3, 0.15);
  puff(brush, burst, shot.age - 0.2, 0.24);
  flash(brush, burst, shot.age - 0.18, 0.2, shot.seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function missile(brush, { from, to, age, seed }) {
  const share = age / 0.38;
  const arc = 0.25 + dice(seed, 2) * 0.4;
  for (let step = 0; step < 1; step += 0.125) {
    if (step > share) break;
    const stale = share - step;
    const ends = /** @type {const} */ ([
      between(from, to, step, arc),
      between(from, to, Math.min(share, step + 0.13), arc),
    ]);
    brush.streak(
      "beam",
      ...ends,
      0.06 + stale * 0.1,
      INKS.steam,
      (0.9 - stale * 0.6) * clamp((0.6 - age) * 6),
    );
  }
  if (share < 1) flash(brush, between(from, to, share, arc), 0.02, 0.15, seed);
  flash(brush, to, age - 0.38, 0.32, seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function laser(brush, { from, to, age, side, seed }) {
  const left = clamp(1.6 - age / 0.25);
  brush.streak("beam", from, to, 0.18 * left, TEAM_INKS[side], left);
  brush.streak("line", from, to, 0.028 * left, INKS.white, left);
  brush.sprite("glow", from, 0.35, TEAM_GLOWS[side], left);
  brush.sprite("glow", to, 0.6, TEAM_GLOWS[side], left);
  brush.sprite("flash", to, 0.24 * left, INKS.white, left, seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function precision(brush, { from, to, age, side, seed }) {
  brush.streak("beam", from, to, 0.04 + age * 0.08, TEAM_TINTS[side], 1 - age / 0.6);
  flash(brush, from, age, 0.22, seed);
  flash(brush, to, age, 0.2, seed);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function bomb(brush, { from, to, age }) {
  if (age < 0.2) brush.sprite("puff", between(from, to, (age / 0.2) ** 2), 0.12, INKS.soot, 1);
}

/** @type {(brush: Brush, shot: Aimed) => void} */
function repair(brush, { from, to, age }) {
  const left = 1 - age / 0.6;
  brush.streak("beam", from, to, 0.09, INKS.mending, left * 0.7);
  brush.sprite("glow", between(from, to, age / 0.6), 0.16, INKS.white, 0.9);
  brush.sprite("glow", to, 0.45, INKS.mending, left * 0.6);
}

const STYLES = new Map(Object.entries({ cannon, flak, missile, laser, precision, repair, explosive: bomb }));

/** @type {(brush: Brush, shell: Shell) => void} */
function showShell(brush, shell) {
  const [from, to] = [raised(shell.from, 0.7), raised(shell.to, 0)];
  /** @type {(share: number) => Place} */
  const along = (share) => between(from, to, Math.max(0, share), distance(from, to) * 0.36);
  for (let i = 0; i < 6; i++) {
    brush.streak(
      "beam",
      along(shell.progress - i * 0.05),
      along(shell.progress - (i + 1) * 0.05),
      0.07 + i * 0.012,
      INKS.steam,
      0.8 - i * 0.13,
    );
  }
  flash(brush, from, shell.progress, 0.35, 1);
  brush.sprite("glow", along(shell.progress), 0.36, INKS.fire, 0.9);
  brush.sprite("puff", along(shell.progress), 0.11, INKS.spark, 1);
}
