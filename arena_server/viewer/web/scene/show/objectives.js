import { ease, TURN } from "../maths.js";
import { LIVERIES, UNOWNED } from "../palette.js";
import { CRATE, PARACHUTE, POD, UPLINK } from "../shapes/objectives.js";
import { INKS, TEAM_GLOWS, TEAM_INKS, TEAM_TINTS } from "./inks.js";
import { ahead, between, raised } from "./places.js";

/** @import { Battlefield, Drop, Moment, Point, Strike, UplinkState } from "../../types.js" */
/** @import { Brush } from "./brush.js" */

/** @type {(brush: Brush, battlefield: Battlefield, moment: Moment) => void} */
export function showObjectives(brush, battlefield, moment) {
  for (const [i, state] of moment.uplinks.entries()) {
    showUplink(brush, battlefield.uplinks[i], battlefield.uplinkRadius, state);
  }
  for (const drop of moment.drops) showDrop(brush, drop);
  for (const strike of moment.strikes) showStrike(brush, strike);
}

/** @type {(brush: Brush, point: Point, radius: number, state: UplinkState) => void} */
function showUplink(brush, point, radius, { owner, bar, contested }) {
  if (!brush.camera.sees(point, radius + 3)) return;
  const at = raised(point, 0);
  const livery = owner === null ? UNOWNED : LIVERIES.sound[owner];
  const ink = owner === null ? INKS.white : TEAM_INKS[owner];
  brush.decal("disc", at, radius, ink, 0.16);
  brush.circle(
    at,
    radius,
    contested ? INKS.gold : INKS.white,
    contested ? 0.7 + 0.3 * Math.sin(brush.seconds * 8) : 0.6,
    { width: 0.04 },
  );
  brush.circle(at, radius, TEAM_INKS[bar > 0 ? 0 : 1], 1, {
    width: 0.07,
    share: Math.abs(bar),
    start: -TURN / 4,
    dash: 1.08,
  });
  brush.solid(UPLINK.body, at, 0, 1, livery);
  brush.solid(UPLINK.dish, raised(at, UPLINK.height), owner === null ? 0.1 : brush.seconds * 0.6, 1, livery);
  if (owner !== null)
    brush.sprite("glow", raised(at, 1), 0.9, TEAM_GLOWS[owner], 0.45 + 0.15 * Math.sin(brush.seconds * 3));
}

/** @type {(brush: Brush, drop: Drop) => void} */
function showDrop(brush, drop) {
  const falling = 1 - drop.progress;
  const at = ahead(
    raised(drop, brush.land.levelAt(drop)),
    0,
    Math.sin(brush.seconds * 1.5) * falling * 0.5,
    falling * 6,
  );
  const pulse = brush.seconds % 1;
  brush.circle(drop, 0.9, INKS.gold, 0.9, { start: brush.seconds * 0.5 });
  brush.decal("wave", drop, 0.5 + pulse, INKS.gold, 0.8 * (1 - pulse));
  const size = ease(0, 0.06, drop.progress);
  brush.solid(CRATE, at, 0.5, size);
  if (falling > 0) brush.solid(PARACHUTE, at, 0.5, size);
}

/** @type {(brush: Brush, strike: Strike) => void} */
function showStrike(brush, strike) {
  const { side, progress, secondsLeft, name } = strike;
  const radius = Math.max(1.2, strike.radius);
  const ground = raised(strike, 0);
  brush.decal("disc", ground, radius, TEAM_INKS[side], 0.38 + 0.12 * Math.sin(brush.seconds * 9));
  brush.decal("disc", ground, radius * progress, TEAM_TINTS[side], 0.55);
  brush.circle(ground, radius, TEAM_INKS[side], 1, { width: 0.07, dash: 1.08 });
  brush.circle(ground, radius + 0.22, INKS.gold, 1, { width: 0.08, start: brush.seconds * 0.6, dash: 0.5 });
  if (name === "hammer")
    brush.streak("beam", ground, raised(ground, 16), 0.05 + progress ** 3 * 0.3, TEAM_TINTS[side], 0.8);
  if (secondsLeft > 0.7 || name === "hammer" || name === "emp") return;

  const sky = ahead(ground, side ? -0.8 : 2.4, 4, 12);
  const falling = between(ground, sky, secondsLeft / 0.7);
  brush.streak("beam", falling, between(ground, sky, secondsLeft / 0.7 + 0.3), 0.25, INKS.flame, 0.8);
  brush.sprite("glow", falling, 0.9, INKS.fire, 1);
  if (name === "droppod") brush.solid(POD, falling, 0, 1, LIVERIES.sound[side]);
}
