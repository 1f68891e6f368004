import { ease, random, TURN } from "../maths.js";
import { COLOUR_SCHEMES } from "../palette.js";
import { OUTRIGGERS } from "../shapes/goliath.js";
import { turn } from "../shapes/solids.js";
import { ahead, raised } from "./places.js";
import { burn, crackle, plume } from "./smoke.js";
import { TEAM_TINTS, TINTS } from "./tints.js";

/** @import { Moment } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Triple } from "../maths.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Placed } from "./places.js" */

/** @type {(frame: Frame, placed: Placed[], moment: Moment) => void} */
export function showThings(frame, placed, moment) {
  for (const one of placed) {
    showFooting(frame, one, one.thing.key === moment.selected);
    showModel(frame, one);
    if (!one.thing.remembered) showCondition(frame, one);
    const load = one.load && placed.find(({ thing }) => thing === one.load);
    if (!load) continue;
    for (const end of [0, TURN / 2]) {
      frame.streak(
        "line",
        one.at,
        ahead(load.at, load.thing.heading + end, 0.45, 0.6),
        0.012,
        TINTS.smoke,
        0.8,
      );
    }
  }
}

/** @type {(placed: Placed) => number} */
const headingOf = ({ thing }) => (thing.kind.building ? 0 : thing.heading);

/**
 * Where a point of the model is on the map.
 * @type {(placed: Placed, point: Triple) => Place}
 */
function onModel(placed, point) {
  const [x, z, y] = turn(point, headingOf(placed));
  return {
    x: placed.at.x + x * placed.size,
    y: placed.at.y + y * placed.size,
    z: placed.at.z + z * placed.size,
  };
}

/** @type {(frame: Frame, placed: Placed) => void} */
function showModel(frame, placed) {
  const { thing, figure, at, size } = placed;
  const scheme =
    COLOUR_SCHEMES[thing.remembered ? "remembered" : thing.stunned ? "stunned" : "sound"][thing.side];
  // Soldiers have no turret, so they face what they shoot at.
  const heading = thing.kind.moves === "foot" && !thing.moving ? thing.aim : headingOf(placed);
  const tall = thing.kind.building ? ease(-0.2, 0.9, thing.age) : 1;
  frame.solid(figure.body, at, heading, size, scheme, tall);
  if (figure.turret) frame.solid(figure.turret, at, thing.aim, size, scheme, tall);
  if (figure.cargo && thing.laden) frame.solid(figure.cargo, at, heading, size, scheme);
  if (thing.anchored) frame.floor(OUTRIGGERS, at, heading, size * figure.radius * 0.9, scheme);
  if (figure.spinner && tall === 1) {
    const { shape, at: hubs, rate } = figure.spinner;
    const angle = thing.key + (thing.stunned || thing.remembered ? 0 : frame.seconds * rate);
    for (const hub of hubs) frame.solid(shape, onModel(placed, hub), angle, size, scheme);
  }
}

/** @type {(frame: Frame, placed: Placed, selected: boolean) => void} */
function showFooting(frame, { thing, figure, at, size }, selected) {
  const radius = figure.radius * size * (thing.kind.building ? 1.5 : 1.1);
  if (thing.flying) frame.decal("ring", at, radius * 0.5, TEAM_TINTS[thing.side], 0.55);
  else frame.decal("puff", at, radius * 1.15, TINTS.shade, thing.kind.building ? 0.4 : 0.28);
  if (thing.kind.moves === "foot") frame.decal("disc", at, radius * 0.85, TEAM_TINTS[thing.side], 0.45);
  if (!selected) return;
  frame.circle(at, radius + 0.15, TINTS.white, 1, { dash: 1.1 });
  const range = Math.max(0, ...thing.kind.weapons.map((weapon) => weapon.range));
  if (range > 0) frame.circle(at, range, TINTS.white, 0.55, { width: 0.035 });
}

/** @type {(frame: Frame, placed: Placed) => void} */
function showCondition(frame, placed) {
  const { thing, figure, at, size } = placed;
  const { building, moves } = thing.kind;
  const top = raised(at, at.z + figure.height * size * 0.7);
  for (const [i, chimney] of (figure.smoke ?? []).entries()) {
    plume(frame, onModel(placed, chimney), thing.key + i, 0.6, TINTS.steam, 0.5);
  }
  if (thing.health < 0.45 && moves !== "foot") {
    plume(frame, top, thing.key, 0.4 + figure.radius * 0.7, TINTS.smoke, 0.55);
    if (thing.health < 0.25 && figure.radius >= 0.5 && !thing.flying)
      burn(frame, top, thing.key, 0.12 + figure.radius * 0.3);
  }
  if (thing.stunned) crackle(frame, top, figure.radius * size, thing.key);
  if (thing.mining) plume(frame, ahead(at, thing.heading, 0.55 * size, 0.1), thing.key, 0.5, TINTS.dust, 0.6);
  if (building && thing.age < 1.5) {
    frame.decal("wave", at, figure.radius * (1.3 + thing.age), TINTS.dust, 1 - thing.age / 1.5);
  }
  if (thing.moving && !thing.flying && moves !== "foot") showWake(frame, placed);
}

/** @type {(frame: Frame, placed: Placed) => void} */
function showWake(frame, { thing, figure, at, size }) {
  const tint = frame.land.wet.at(at.x, at.y) > 0.5 ? TINTS.white : TINTS.dust;
  for (let i = 0; i < 3; i++) {
    const age = (frame.seconds * 1.6 + i / 3 + random(thing.key, 1)) % 1;
    const behind = ahead(at, thing.heading + Math.PI, figure.radius * size * 0.7 + age * 0.7);
    frame.decal("puff", behind, figure.radius * (0.5 + age * 0.5), tint, 0.4 * (1 - age));
  }
}
