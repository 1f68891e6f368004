import { clamp, ease, mix3, random, TURN } from "../maths.js";
import { COLOUR_SCHEMES, rgb } from "../palette.js";
import { figureOf } from "../shapes/catalogue.js";
import { lump } from "../shapes/nature.js";
import { POD } from "../shapes/objectives.js";
import { matt, RUBBER } from "../shapes/paints.js";
import { normalOf } from "../shapes/solids.js";
import { ALTITUDE, ahead, raised } from "./places.js";
import { burn, crackle, plume } from "./smoke.js";
import { TEAM_GLOWS, TINTS } from "./tints.js";

/** @import { Blast, Death, Moment } from "../../types.js" */
/** @import { Place } from "../camera.js" */
/** @import { Paint, Shape } from "../shapes/solids.js" */
/** @import { Frame } from "./frame.js" */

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
      colour: mix3(rgb(dark), rgb(bright), clamp(normalOf(corners)[1] * 0.6 + random(i, 0) * 0.5)),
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

/** @type {(frame: Frame, moment: Moment) => void} */
export function showBlasts(frame, { blasts, deaths }) {
  for (const death of deaths) if (frame.camera.sees(death, 5)) showDeath(frame, death);
  for (const blast of blasts) if (frame.camera.sees(blast, 8)) showBlast(frame, blast);
}

/** @type {(frame: Frame, at: Place, age: number, size: number, seed: number) => void} */
function explode(frame, at, age, size, seed) {
  const life = age / (1 + size * 0.35);
  if (life < 0 || life >= 1) return;
  frame.decal("glow", at, size * 3, TINTS.fire, 0.55 - life * 1.1);
  frame.decal("wave", at, size * (0.6 + Math.sqrt(life) * 2.4), TINTS.dust, 0.7 - life * 1.5);
  for (let i = 0; i < 7; i++) {
    const cooled = clamp(life * (1 + random(seed, i) * 0.7));
    const out = size * 0.8 * Math.sqrt(cooled) * (i ? 0.7 + random(seed, i + 10) * 0.6 : 0);
    const billow = ahead(at, (i * TURN) / 6 + seed, out, size * cooled * (0.5 + random(seed, i + 20) * 1.1));
    const swell = ease(-0.08, 0.14, cooled) * (1 - ease(0.35, 1, cooled));
    const shape = BILLOWS[Math.min(3, Math.floor(cooled * 4.6 + (i % 3) * 0.4))];
    frame.solid(shape, billow, i, size * swell * (i ? 0.3 + random(seed, i + 30) * 0.14 : 0.55));
  }
  for (let i = 0; i < 7; i++) {
    const [angle, speed] = [random(seed, i + 40) * TURN, size * (1.4 + random(seed, i + 50) * 2)];
    /** @type {(share: number) => Place} */
    const thrown = (share) => ahead(at, angle, speed * share, size * share * (4.5 - share * 6));
    if (i % 2) frame.solid(SHARD, thrown(life), life * 9, 0.1 * Math.sqrt(size) * (1 - life));
    else
      frame.streak(
        "line",
        thrown(Math.max(0, life - 0.07)),
        thrown(life),
        0.025,
        TINTS.spark,
        1.6 - life * 3,
      );
  }
  frame.sprite("glow", at, size * 2, TINTS.fire, 0.45 - life);
  frame.sprite("flash", at, size * 1.3, TINTS.spark, 1 - life * 9, seed);
}

/** @type {(frame: Frame, death: Death) => void} */
function showDeath(frame, death) {
  const { kind, age, key, side } = death;
  const { body, radius } = figureOf(kind);
  const ground = raised(death, frame.land.levelAt(death));
  const fading = 1 - ease(WRECK_SECONDS - 5, WRECK_SECONDS, age);
  const afloat = ground.z < -0.15;
  if (!afloat) frame.decal("scorch", death, radius * 1.6, TINTS.soot, 0.45 * fading * ease(0, 0.3, age), key);
  if (kind.moves === "foot") return explode(frame, raised(death, 0.2), age, 0.35, key);

  const fall = death.flying ? Math.max(0, 1 - (age / 0.8) ** 2) : 0;
  const left = afloat ? 1 - ease(0.8, 2.5, age) : fading;
  const tall = (kind.building ? 1 - ease(0.2, 1.4, age) * 0.7 : 0.75) * left;
  const [heading, size] = kind.building ? [0, 0.92] : [key + fall * 3, 0.8];
  frame.solid(
    body,
    raised(death, ground.z + fall * ALTITUDE),
    heading,
    size * ease(0, 0.5, left),
    COLOUR_SCHEMES.wrecked[side],
    tall,
  );
  if (!afloat && fall === 0) {
    plume(frame, raised(death, 0.25), key, 0.5 + radius * 0.8, TINTS.smoke, 0.6 * (1 - ease(4, 12, age)));
    const fire = radius * 0.32 * (1 - ease(radius * 3, radius * 8, age));
    if (fire > 0) burn(frame, raised(death, 0.2), key, fire);
  }

  explode(frame, raised(death, death.flying ? ALTITUDE : 0.3), age, 0.25 + radius, key);
  if (death.flying) explode(frame, ground, age - 0.8, radius, key + 1);
  if (radius < 1) return;
  for (let i = 1; i <= 4; i++)
    explode(frame, ahead(ground, i * 2.4, radius * 0.8, 0.4), age - i * 0.22, radius * 0.7, key + i);
}

/** @type {(frame: Frame, blast: Blast) => void} */
function showBlast(frame, blast) {
  const { cause, age, radius, side } = blast;
  const at = raised(blast, 0.15);
  const seed = Math.round(blast.x * 97 + blast.y * 13);
  const left = 1 - age / 2;
  if (cause === "emp") {
    frame.decal("disc", at, radius * ease(-0.1, 0.35, age), TINTS.arc, left * 0.7);
    frame.sprite("wave", at, radius * ease(-0.1, 0.5, age), TINTS.static, 0.8 - age);
    if (age < 1.2) crackle(frame, raised(at, 0.4), radius * 0.9, seed, 7);
  } else if (cause === "droppod") {
    frame.decal("wave", at, 1 + Math.sqrt(age) * 2, TINTS.dust, left);
    frame.solid(POD, at, 0, 1 - ease(1.2, 2, age), COLOUR_SCHEMES.sound[side]);
    for (let i = 0; i < 8; i++) {
      frame.sprite(
        "puff",
        ahead(at, (i * TURN) / 8, 0.6 + Math.sqrt(age), age * 0.3),
        0.35 + age * 0.3,
        TINTS.dust,
        left * 0.6,
      );
    }
  } else {
    frame.decal("scorch", at, radius, TINTS.soot, 0.55 * left, seed);
    explode(frame, at, age, Math.max(0.4, radius * 0.55), seed);
  }
  if (cause === "hammer") {
    const beam = clamp(1.4 - age * 1.4);
    frame.streak("beam", at, raised(at, 16), radius * 0.7 * beam, TEAM_GLOWS[side], beam);
    frame.streak("beam", at, raised(at, 16), radius * 0.35 * beam, TINTS.glare, beam);
    frame.decal("wave", at, radius * (1 + age * 1.5), TINTS.white, left * left);
  }
}
