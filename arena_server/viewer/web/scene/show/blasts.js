import { clamp, dice, ease, mix3, TURN } from "../maths.js";
import { LIVERIES, rgb } from "../palette.js";
import { figureOf } from "../shapes/catalogue.js";
import { lump } from "../shapes/nature.js";
import { POD } from "../shapes/objectives.js";
import { matt, RUBBER } from "../shapes/paints.js";
import { normalOf } from "../shapes/solids.js";
import { INKS, TEAM_GLOWS } from "./inks.js";
import { ALTITUDE, ahead, raised } from "./places.js";
import { burn, crackle, plume } from "./smoke.js";

/** @import { Blast, Death, Moment } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Paint, Shape } from "../shapes/solids.js" */
/** @import { Brush } from "./brush.js" */

/** @type {(paint: Paint) => Shape} */
const ball = (paint) =>
  lump(
    paint,
    [
      [0, -1],
      [0.8, -0.55],
      [1, 0.1],
      [0.68, 0.7],
      [0, 1],
    ],
    6,
    3,
  );

/** @type {(dark: number, bright: number) => Shape} */
const fireball = (dark, bright) =>
  ball(RUBBER).map(({ corners }, i) => ({
    corners,
    paint: {
      colour: mix3(rgb(dark), rgb(bright), clamp(normalOf(corners)[1] * 0.6 + dice(i, 0) * 0.5)),
      glows: true,
    },
  }));

/** What a billow looks like as it cools. */
const BILLOWS = [
  fireball(0xffc83a, 0xfffbd0),
  fireball(0xff7a14, 0xffd84a),
  fireball(0x9c2c10, 0xff8a24),
  ball(matt(0x77716d)),
];
const SHARD = lump(
  RUBBER,
  [
    [1, 0],
    [0, 1.2],
  ],
  3,
  1,
);
const WRECK_SECONDS = 20;

/** @type {(brush: Brush, moment: Moment) => void} */
export function showBlasts(brush, { blasts, deaths }) {
  for (const death of deaths) if (brush.camera.sees(death, 5)) showDeath(brush, death);
  for (const blast of blasts) if (brush.camera.sees(blast, 8)) showBlast(brush, blast);
}

/** @type {(brush: Brush, at: Place, age: number, size: number, seed: number) => void} */
function explode(brush, at, age, size, seed) {
  const life = age / (1 + size * 0.35);
  if (life < 0 || life >= 1) return;
  brush.decal("glow", at, size * 3, INKS.fire, 0.55 - life * 1.1);
  brush.decal("wave", at, size * (0.6 + Math.sqrt(life) * 2.4), INKS.dust, 0.7 - life * 1.5);
  for (let i = 0; i < 7; i++) {
    const cooled = clamp(life * (1 + dice(seed, i) * 0.7));
    const out = size * 0.8 * Math.sqrt(cooled) * (i ? 0.7 + dice(seed, i + 10) * 0.6 : 0);
    const billow = ahead(at, (i * TURN) / 6 + seed, out, size * cooled * (0.5 + dice(seed, i + 20) * 1.1));
    const swell = ease(-0.08, 0.14, cooled) * (1 - ease(0.35, 1, cooled));
    const shape = BILLOWS[Math.min(3, Math.floor(cooled * 4.6 + (i % 3) * 0.4))];
    brush.solid(shape, billow, i, size * swell * (i ? 0.3 + dice(seed, i + 30) * 0.14 : 0.55));
  }
  for (let i = 0; i < 7; i++) {
    const [angle, speed] = [dice(seed, i + 40) * TURN, size * (1.4 + dice(seed, i + 50) * 2)];
    /** @type {(share: number) => Place} */
    const thrown = (share) => ahead(at, angle, speed * share, size * share * (4.5 - share * 6));
    if (i % 2) brush.solid(SHARD, thrown(life), life * 9, 0.1 * Math.sqrt(size) * (1 - life));
    else
      brush.streak("line", thrown(Math.max(0, life - 0.07)), thrown(life), 0.025, INKS.spark, 1.6 - life * 3);
  }
  brush.sprite("glow", at, size * 2, INKS.fire, 0.45 - life);
  brush.sprite("flash", at, size * 1.3, INKS.spark, 1 - life * 9, seed);
}

/** @type {(brush: Brush, death: Death) => void} */
function showDeath(brush, death) {
  const { kind, age, key, side } = death;
  const { body, radius } = figureOf(kind);
  const ground = raised(death, brush.land.levelAt(death));
  const fading = 1 - ease(WRECK_SECONDS - 5, WRECK_SECONDS, age);
  const afloat = ground.z < -0.15;
  if (!afloat) brush.decal("scorch", death, radius * 1.6, INKS.soot, 0.45 * fading * ease(0, 0.3, age), key);
  if (kind.moves === "foot") return explode(brush, raised(death, 0.2), age, 0.35, key);

  const fall = death.flying ? Math.max(0, 1 - (age / 0.8) ** 2) : 0;
  const left = afloat ? 1 - ease(0.8, 2.5, age) : fading;
  const tall = (kind.building ? 1 - ease(0.2, 1.4, age) * 0.7 : 0.75) * left;
  const [heading, size] = kind.building ? [0, 0.92] : [key + fall * 3, 0.8];
  brush.solid(
    body,
    raised(death, ground.z + fall * ALTITUDE),
    heading,
    size * ease(0, 0.5, left),
    LIVERIES.wrecked[side],
    tall,
  );
  if (!afloat && fall === 0) {
    plume(brush, raised(death, 0.25), key, 0.5 + radius * 0.8, INKS.smoke, 0.6 * (1 - ease(4, 12, age)));
    const fire = radius * 0.32 * (1 - ease(radius * 3, radius * 8, age));
    if (fire > 0) burn(brush, raised(death, 0.2), key, fire);
  }

  explode(brush, raised(death, death.flying ? ALTITUDE : 0.3), age, 0.25 + radius, key);
  if (death.flying) explode(brush, ground, age - 0.8, radius, key + 1);
  if (radius < 1) return;
  for (let i = 1; i <= 4; i++)
    explode(brush, ahead(ground, i * 2.4, radius * 0.8, 0.4), age - i * 0.22, radius * 0.7, key + i);
}

/** @type {(brush: Brush, blast: Blast) => void} */
function showBlast(brush, blast) {
  const { cause, age, radius, side } = blast;
  const at = raised(blast, 0.15);
  const seed = Math.round(blast.x * 97 + blast.y * 13);
  const left = 1 - age / 2;
  if (cause === "emp") {
    brush.decal("disc", at, radius * ease(-0.1, 0.35, age), INKS.arc, left * 0.7);
    brush.sprite("wave", at, radius * ease(-0.1, 0.5, age), INKS.static, 0.8 - age);
    if (age < 1.2) crackle(brush, raised(at, 0.4), radius * 0.9, seed, 7);
  } else if (cause === "droppod") {
    brush.decal("wave", at, 1 + Math.sqrt(age) * 2, INKS.dust, left);
    brush.solid(POD, at, 0, 1 - ease(1.2, 2, age), LIVERIES.sound[side]);
    for (let i = 0; i < 8; i++) {
      brush.sprite(
        "puff",
        ahead(at, (i * TURN) / 8, 0.6 + Math.sqrt(age), age * 0.3),
        0.35 + age * 0.3,
        INKS.dust,
        left * 0.6,
      );
    }
  } else {
    brush.decal("scorch", at, radius, INKS.soot, 0.55 * left, seed);
    explode(brush, at, age, Math.max(0.4, radius * 0.55), seed);
  }
  if (cause === "hammer") {
    const beam = clamp(1.4 - age * 1.4);
    brush.streak("beam", at, raised(at, 16), radius * 0.7 * beam, TEAM_GLOWS[side], beam);
    brush.streak("beam", at, raised(at, 16), radius * 0.35 * beam, INKS.glare, beam);
    brush.decal("wave", at, radius * (1 + age * 1.5), INKS.white, left * left);
  }
}
