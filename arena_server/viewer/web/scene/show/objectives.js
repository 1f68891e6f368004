import { ease, TURN } from "../maths.js";
import { COLOUR_SCHEMES, UNOWNED } from "../palette.js";
import { CRATE, PARACHUTE, POD, UPLINK } from "../shapes/objectives.js";
import { ahead, between, raised } from "./places.js";
import { TEAM_GLOWS, TEAM_LIGHT_TINTS, TEAM_TINTS, TINTS } from "./tints.js";

/** @import { Battlefield, Drop, Moment, Point, Strike, UplinkState } from "../../types.js" */
/** @import { Frame } from "./frame.js" */

/** @type {(frame: Frame, battlefield: Battlefield, moment: Moment) => void} */
export function showObjectives(frame, battlefield, moment) {
  for (const [i, state] of moment.uplinks.entries()) {
    showUplink(frame, battlefield.uplinks[i], battlefield.uplinkRadius, state);
  }
  for (const drop of moment.drops) showDrop(frame, drop);
  for (const strike of moment.strikes) showStrike(frame, strike);
}

/** @type {(frame: Frame, point: Point, radius: number, state: UplinkState) => void} */
function showUplink(frame, point, radius, { owner, bar, contested }) {
  if (!frame.camera.sees(point, radius + 3)) return;
  const at = raised(point, 0);
  const scheme = owner === null ? UNOWNED : COLOUR_SCHEMES.sound[owner];
  const tint = owner === null ? TINTS.white : TEAM_TINTS[owner];
  frame.decal("disc", at, radius, tint, 0.16);
  frame.circle(
    at,
    radius,
    contested ? TINTS.gold : TINTS.white,
    contested ? 0.7 + 0.3 * Math.sin(frame.seconds * 8) : 0.6,
    { width: 0.04 },
  );
  frame.circle(at, radius, TEAM_TINTS[bar > 0 ? 0 : 1], 1, {
    width: 0.07,
    share: Math.abs(bar),
    start: -TURN / 4,
    dash: 1.08,
  });
  frame.solid(UPLINK.body, at, 0, 1, scheme);
  frame.solid(UPLINK.dish, raised(at, UPLINK.height), owner === null ? 0.1 : frame.seconds * 0.6, 1, scheme);
  if (owner !== null)
    frame.sprite("glow", raised(at, 1), 0.9, TEAM_GLOWS[owner], 0.45 + 0.15 * Math.sin(frame.seconds * 3));
}

/** @type {(frame: Frame, drop: Drop) => void} */
function showDrop(frame, drop) {
  const falling = 1 - drop.progress;
  const at = ahead(
    raised(drop, frame.land.levelAt(drop)),
    0,
    Math.sin(frame.seconds * 1.5) * falling * 0.5,
    falling * 6,
  );
  const pulse = frame.seconds % 1;
  frame.circle(drop, 0.9, TINTS.gold, 0.9, { start: frame.seconds * 0.5 });
  frame.decal("wave", drop, 0.5 + pulse, TINTS.gold, 0.8 * (1 - pulse));
  const size = ease(0, 0.06, drop.progress);
  frame.solid(CRATE, at, 0.5, size);
  if (falling > 0) frame.solid(PARACHUTE, at, 0.5, size);
}

/** @type {(frame: Frame, strike: Strike) => void} */
function showStrike(frame, strike) {
  const { side, progress, secondsLeft, name } = strike;
  const radius = Math.max(1.2, strike.radius);
  const ground = raised(strike, 0);
  frame.decal("disc", ground, radius, TEAM_TINTS[side], 0.38 + 0.12 * Math.sin(frame.seconds * 9));
  frame.decal("disc", ground, radius * progress, TEAM_LIGHT_TINTS[side], 0.55);
  frame.circle(ground, radius, TEAM_TINTS[side], 1, { width: 0.07, dash: 1.08 });
  frame.circle(ground, radius + 0.22, TINTS.gold, 1, { width: 0.08, start: frame.seconds * 0.6, dash: 0.5 });
  if (name === "hammer")
    frame.streak("beam", ground, raised(ground, 16), 0.05 + progress ** 3 * 0.3, TEAM_LIGHT_TINTS[side], 0.8);
  if (secondsLeft > 0.7 || name === "hammer" || name === "emp") return;

  const sky = ahead(ground, side ? -0.8 : 2.4, 4, 12);
  const falling = between(ground, sky, secondsLeft / 0.7);
  frame.streak("beam", falling, between(ground, sky, secondsLeft / 0.7 + 0.3), 0.25, TINTS.flame, 0.8);
  frame.sprite("glow", falling, 0.9, TINTS.fire, 1);
  if (name === "droppod") frame.solid(POD, falling, 0, 1, COLOUR_SCHEMES.sound[side]);
}
