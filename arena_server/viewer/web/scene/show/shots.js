import { bearing, clamp, distance, random } from "../maths.js";
import { ALTITUDE, ahead, between, raised } from "./places.js";
import { TEAM_GLOWS, TEAM_LIGHT_TINTS, TEAM_TINTS, TINTS } from "./tints.js";

/** @import { Moment, Point, Shell, Shot } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Placed } from "./places.js" */
/** @typedef {Omit<Shot, "from" | "to"> & {from: Place, to: Place, seed: number}} Aimed */

/** @type {(frame: Frame, placed: Placed[], moment: Moment) => void} */
export function showShots(frame, placed, { shots, shells }) {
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
    if (!frame.camera.sees(shot.to, 9)) continue;
    const seed = Math.round((frame.seconds - shot.age) * 10) + (shot.from.x >> 2) * 31;
    const gun = endAt(shot.from, shot.fromAir);
    const target = endAt(shot.to, shot.toAir);
    const angle = bearing(gun, target);
    const from = ahead(gun, angle, Math.min(0.5, distance(gun, target) / 2));
    const to = shot.damage === "repair" ? target : ahead(target, random(seed, 1) * 7, 0.18);
    (STYLES.get(shot.damage) ?? tracer)(frame, { ...shot, from, to, seed });
  }
  for (const shell of shells) showShell(frame, shell);
}

/**
 * A flash that lasts a fifth of a second from `age` 0.
 * @type {(frame: Frame, at: Place, age: number, size: number, seed: number) => void}
 */
function flash(frame, at, age, size, seed) {
  const left = 1 - age / 0.2;
  if (age < 0 || left <= 0) return;
  frame.sprite("glow", at, size * 2.2, TINTS.fire, left * 0.4);
  frame.sprite("flash", at, size * (0.6 + left * 0.6), TINTS.flame, clamp(left * 2), seed);
  frame.sprite("flash", at, size * 0.65 * left, TINTS.spark, 1, seed + 1);
}

/** @type {(frame: Frame, at: Place, age: number, size: number) => void} */
function puff(frame, at, age, size) {
  if (age > 0)
    frame.sprite("puff", raised(at, at.z + age * 0.6), size * (0.6 + age * 2), TINTS.smoke, 0.55 - age * 1.5);
}

/** @type {(frame: Frame, shot: Aimed, seconds: number, width: number) => void} */
function bolt(frame, { from, to, age, side }, seconds, width) {
  const share = (age + 0.04) / seconds;
  const tail = share - 1.1 / Math.max(1.5, distance(from, to));
  if (tail >= 1) return;
  const ends = /** @type {const} */ ([between(from, to, clamp(tail)), between(from, to, clamp(share))]);
  frame.streak("beam", ...ends, width * 3.6, TEAM_TINTS[side], 0.85);
  frame.streak("line", ...ends, width, TINTS.spark, 1);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function tracer(frame, shot) {
  flash(frame, shot.from, shot.age, 0.17, shot.seed);
  bolt(frame, shot, 0.28, 0.022);
  flash(frame, shot.to, shot.age - 0.24, 0.15, shot.seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function cannon(frame, shot) {
  flash(frame, shot.from, shot.age, 0.36, shot.seed);
  frame.sprite("puff", shot.from, 0.15 + shot.age * 0.5, TINTS.steam, 0.6 - shot.age);
  bolt(frame, shot, 0.26, 0.045);
  puff(frame, shot.to, shot.age - 0.24, 0.35);
  flash(frame, shot.to, shot.age - 0.22, 0.36, shot.seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function flak(frame, shot) {
  flash(frame, raised(shot.from, shot.from.z + 0.3), shot.age, 0.18, shot.seed);
  bolt(frame, shot, 0.22, 0.018);
  const burst = ahead(shot.to, shot.seed, 0.3, 0.15);
  puff(frame, burst, shot.age - 0.2, 0.24);
  flash(frame, burst, shot.age - 0.18, 0.2, shot.seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function missile(frame, { from, to, age, seed }) {
  const share = age / 0.38;
  const arc = 0.25 + random(seed, 2) * 0.4;
  for (let step = 0; step < 1; step += 0.125) {
    if (step > share) break;
    const stale = share - step;
    const ends = /** @type {const} */ ([
      between(from, to, step, arc),
      between(from, to, Math.min(share, step + 0.13), arc),
    ]);
    frame.streak(
      "beam",
      ...ends,
      0.06 + stale * 0.1,
      TINTS.steam,
      (0.9 - stale * 0.6) * clamp((0.6 - age) * 6),
    );
  }
  if (share < 1) flash(frame, between(from, to, share, arc), 0.02, 0.15, seed);
  flash(frame, to, age - 0.38, 0.32, seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function laser(frame, { from, to, age, side, seed }) {
  const left = clamp(1.6 - age / 0.25);
  frame.streak("beam", from, to, 0.18 * left, TEAM_TINTS[side], left);
  frame.streak("line", from, to, 0.028 * left, TINTS.white, left);
  frame.sprite("glow", from, 0.35, TEAM_GLOWS[side], left);
  frame.sprite("glow", to, 0.6, TEAM_GLOWS[side], left);
  frame.sprite("flash", to, 0.24 * left, TINTS.white, left, seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function precision(frame, { from, to, age, side, seed }) {
  frame.streak("beam", from, to, 0.04 + age * 0.08, TEAM_LIGHT_TINTS[side], 1 - age / 0.6);
  flash(frame, from, age, 0.22, seed);
  flash(frame, to, age, 0.2, seed);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function bomb(frame, { from, to, age }) {
  if (age < 0.2) frame.sprite("puff", between(from, to, (age / 0.2) ** 2), 0.12, TINTS.soot, 1);
}

/** @type {(frame: Frame, shot: Aimed) => void} */
function repair(frame, { from, to, age }) {
  const left = 1 - age / 0.6;
  frame.streak("beam", from, to, 0.09, TINTS.mending, left * 0.7);
  frame.sprite("glow", between(from, to, age / 0.6), 0.16, TINTS.white, 0.9);
  frame.sprite("glow", to, 0.45, TINTS.mending, left * 0.6);
}

const STYLES = new Map(
  Object.entries({ cannon, flak, missile, laser, precision, repair, bomb, explosive: bomb }),
);

/** @type {(frame: Frame, shell: Shell) => void} */
function showShell(frame, shell) {
  const [from, to] = [raised(shell.from, 0.7), raised(shell.to, 0)];
  /** @type {(share: number) => Place} */
  const along = (share) => between(from, to, Math.max(0, share), distance(from, to) * 0.36);
  for (let i = 0; i < 6; i++) {
    frame.streak(
      "beam",
      along(shell.progress - i * 0.05),
      along(shell.progress - (i + 1) * 0.05),
      0.07 + i * 0.012,
      TINTS.steam,
      0.8 - i * 0.13,
    );
  }
  flash(frame, from, shell.progress, 0.35, 1);
  frame.sprite("glow", along(shell.progress), 0.36, TINTS.fire, 0.9);
  frame.sprite("puff", along(shell.progress), 0.11, TINTS.spark, 1);
}
