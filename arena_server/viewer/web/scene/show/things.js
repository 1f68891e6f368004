import { dice, ease, TURN } from "../maths.js";
import { LIVERIES } from "../palette.js";
import { OUTRIGGERS } from "../shapes/goliath.js";
import { turn } from "../shapes/solids.js";
import { INKS, TEAM_INKS } from "./inks.js";
import { ahead, raised } from "./places.js";
import { burn, crackle, plume } from "./smoke.js";

/** @import { Moment } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Triple } from "../maths.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Placed } from "./places.js" */

/** @type {(brush: Brush, placed: Placed[], moment: Moment) => void} */
export function showThings(brush, placed, moment) {
  for (const one of placed) {
    showFooting(brush, one, one.thing.key === moment.selected);
    showModel(brush, one);
    if (!one.thing.remembered) showCondition(brush, one);
    const load = one.load && placed.find(({ thing }) => thing === one.load);
    if (!load) continue;
    for (const end of [0, TURN / 2]) {
      brush.streak(
        "line",
        one.at,
        ahead(load.at, load.thing.heading + end, 0.45, 0.6),
        0.012,
        INKS.smoke,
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

/** @type {(brush: Brush, placed: Placed) => void} */
function showModel(brush, placed) {
  const { thing, figure, at, size } = placed;
  const livery = LIVERIES[thing.remembered ? "remembered" : thing.stunned ? "stunned" : "sound"][thing.side];
  // Soldiers have no turret, so they face what they shoot at.
  const heading = thing.kind.moves === "foot" && !thing.moving ? thing.aim : headingOf(placed);
  const tall = thing.kind.building ? ease(-0.2, 0.9, thing.age) : 1;
  brush.solid(figure.body, at, heading, size, livery, tall);
  if (figure.turret) brush.solid(figure.turret, at, thing.aim, size, livery, tall);
  if (figure.cargo && thing.laden) brush.solid(figure.cargo, at, heading, size, livery);
  if (thing.anchored) brush.floor(OUTRIGGERS, at, heading, size * figure.radius * 0.9, livery);
  if (figure.spinner && tall === 1) {
    const { shape, at: hubs, rate } = figure.spinner;
    const angle = thing.key + (thing.stunned || thing.remembered ? 0 : brush.seconds * rate);
    for (const hub of hubs) brush.solid(shape, onModel(placed, hub), angle, size, livery);
  }
}

/** @type {(brush: Brush, placed: Placed, selected: boolean) => void} */
function showFooting(brush, { thing, figure, at, size }, selected) {
  const radius = figure.radius * size * (thing.kind.building ? 1.5 : 1.1);
  if (thing.flying) brush.decal("ring", at, radius * 0.5, TEAM_INKS[thing.side], 0.55);
  else brush.decal("puff", at, radius * 1.15, INKS.shade, thing.kind.building ? 0.4 : 0.28);
  if (thing.kind.moves === "foot") brush.decal("disc", at, radius * 0.85, TEAM_INKS[thing.side], 0.45);
  if (!selected) return;
  brush.circle(at, radius + 0.15, INKS.white, 1, { dash: 1.1 });
  const range = Math.max(0, ...thing.kind.weapons.map((weapon) => weapon.range));
  if (range > 0) brush.circle(at, range, INKS.white, 0.55, { width: 0.035 });
}

/** @type {(brush: Brush, placed: Placed) => void} */
function showCondition(brush, placed) {
  const { thing, figure, at, size } = placed;
  const { building, moves } = thing.kind;
  const top = raised(at, at.z + figure.height * size * 0.7);
  for (const [i, chimney] of (figure.smoke ?? []).entries()) {
    plume(brush, onModel(placed, chimney), thing.key + i, 0.6, INKS.steam, 0.5);
  }
  if (thing.health < 0.45 && moves !== "foot") {
    plume(brush, top, thing.key, 0.4 + figure.radius * 0.7, INKS.smoke, 0.55);
    if (thing.health < 0.25 && figure.radius >= 0.5 && !thing.flying)
      burn(brush, top, thing.key, 0.12 + figure.radius * 0.3);
  }
  if (thing.stunned) crackle(brush, top, figure.radius * size, thing.key);
  if (thing.mining) plume(brush, ahead(at, thing.heading, 0.55 * size, 0.1), thing.key, 0.5, INKS.dust, 0.6);
  if (building && thing.age < 1.5) {
    brush.decal("wave", at, figure.radius * (1.3 + thing.age), INKS.dust, 1 - thing.age / 1.5);
  }
  if (thing.moving && !thing.flying && moves !== "foot") showWake(brush, placed);
}

/** @type {(brush: Brush, placed: Placed) => void} */
function showWake(brush, { thing, figure, at, size }) {
  const ink = brush.land.wet.at(at.x, at.y) > 0.5 ? INKS.white : INKS.dust;
  for (let i = 0; i < 3; i++) {
    const age = (brush.seconds * 1.6 + i / 3 + dice(thing.key, 1)) % 1;
    const behind = ahead(at, thing.heading + Math.PI, figure.radius * size * 0.7 + age * 0.7);
    brush.decal("puff", behind, figure.radius * (0.5 + age * 0.5), ink, 0.4 * (1 - age));
  }
}
