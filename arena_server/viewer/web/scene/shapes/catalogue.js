import { cached, clamp, random, times } from "../maths.js";
import { AIRCRAFT } from "./aircraft.js";
import { BUILDINGS } from "./buildings.js";
import { door, footing } from "./fittings.js";
import { GOLIATH } from "./goliath.js";
import { INFANTRY } from "./infantry.js";
import { ARMOUR, STEEL, TEAM } from "./paints.js";
import { box, dome, join, lathe, moved, scaled } from "./solids.js";
import { VEHICLES } from "./vehicles.js";

/** @import { Kind } from "../../types.js" */
/** @import { Triple } from "../maths.js" */
/** @import { Shape } from "./solids.js" */

/**
 * @typedef {object} Model
 * @property {Shape} body
 * @property {Shape} [turret] turns with the aim
 * @property {Shape} [cargo] shown when laden
 * @property {{shape: Shape, at: Triple[], rate: number}} [spinner] rotors and dishes, at `rate` radians a second
 * @property {Triple[]} [smoke] chimneys
 */
/** @typedef {Model & {radius: number, height: number}} Figure a model with its measurements, in tiles */

/** @type {Record<string, Model>} */
const UNITS = { ...VEHICLES, ...AIRCRAFT, ...INFANTRY, goliath: GOLIATH };

/** @type {(model: Model) => number} */
const heightOf = ({ body, turret = [] }) =>
  Math.max(...join(body, turret).flatMap((face) => face.corners.map(([, y]) => y)));

/** @type {Map<Kind, Figure>} */
const figures = new Map();

/** @type {(kind: Kind) => Figure} */
export const figureOf = (kind) =>
  cached(figures, kind, () => {
    const model = kind.building ? buildingOf(kind) : unitOf(kind);

    const reach = Math.max(...model.body.flatMap((face) => face.corners.map(([x, , z]) => Math.hypot(x, z))));
    return {
      ...model,
      radius: kind.building ? kind.size / 2 : reach,
      height: heightOf(model),
    };
  });

/** @type {(model: Model, factor: number) => Model} */
const resized = ({ body, turret, cargo, spinner, smoke }, factor) => ({
  body: scaled(body, factor),
  turret: turret && scaled(turret, factor),
  cargo: cargo && scaled(cargo, factor),
  spinner: spinner && {
    ...spinner,
    shape: scaled(spinner.shape, factor),
    at: spinner.at.map((at) => times(at, factor)),
  },
  smoke: smoke?.map((at) => times(at, factor)),
});

/** @type {(kind: Kind) => boolean} */
const onlyHitsAir = ({ weapons }) =>
  weapons.length > 0 && weapons.every(({ hits }) => !hits.includes("ground"));

/** @type {(kind: Kind) => number} */
const seedOf = ({ name }) =>
  [...name].reduce((chance, letter) => random(chance * 1e6, letter.charCodeAt(0)), 0);

/** @type {(kind: Kind) => Triple} */
function hueOf(kind) {
  const chance = seedOf(kind);
  return [0.5 + chance / 2, 1 - chance * 0.7, 0.3 + ((chance * 7) % 0.7)];
}

/**
 * A kind that custom rules added is the unit it is most like, sized by its health, under a pennant of its own colour.
 * @type {(kind: Kind) => Model}
 */
function unitOf(kind) {
  if (Object.hasOwn(UNITS, kind.name)) return UNITS[kind.name];
  const model = UNITS[likenessOf(kind)];

  const pennant = join(
    lathe(
      STEEL,
      [-0.2, 0.1, 0],
      [
        [0.025, 0],
        [0.015, heightOf(model) + 0.2],
      ],
      4,
    ),
    lathe(
      { colour: hueOf(kind), glows: true },
      [-0.2, heightOf(model) + 0.25, 0],
      [
        [0, 0],
        [0.1, 0.1],
        [0, 0.2],
      ],
      4,
    ),
  );
  return resized({ ...model, body: join(model.body, pennant) }, clamp((kind.hp / 300) ** 0.2, 0.85, 1.3));
}

/** @type {(kind: Kind) => string} */
function likenessOf(kind) {
  const [weapon] = kind.weapons;
  if (kind.moves === "air") {
    if (!weapon) return kind.repairs ? "mender" : kind.carries > 0 ? "condor" : "scout";
    if (onlyHitsAir(kind)) return "raptor";
    return weapon.splash > 0 ? "hornet" : "wasp";
  }
  if (kind.moves === "foot") {
    if (weapon?.range >= 6) return "sniper";
    return weapon && weapon.damage !== "kinetic" ? "rocket-squad" : "trooper";
  }
  if (kind.moves === "hover") return "lancer";
  if (!weapon || kind.mines) return "harvester";
  if (kind.weapons.length > 2) return "goliath";
  if (onlyHitsAir(kind)) return "flak-crawler";
  if (weapon.splash > 0) return "mortar";
  return kind.armour === "heavy" ? "mastodon" : "stinger";
}

/** @type {(kind: Kind) => Model} */
function buildingOf(kind) {
  if (Object.hasOwn(BUILDINGS, kind.name)) {
    const model = BUILDINGS[kind.name];
    const drawnSize = 2 * Math.max(...model.body.flatMap((face) => face.corners.map(([x]) => x)));
    return resized(model, kind.size / Math.round(drawnSize));
  }
  const roof = 0.3 + seedOf(kind) * 0.2;
  const hall = join(
    box(ARMOUR, [0, 0.08, 0], [1.6, roof, 1.6], { taper: 0.92, cut: 0.2 }),
    box(TEAM, [0, roof + 0.08, 0], [1.54, 0.1, 1.54], { taper: 0.9, cut: 0.2 }),
    door(0, 0.79, 0.5, 0.22),
  );
  const gun = BUILDINGS[onlyHitsAir(kind) ? "sam-site" : "turret"].turret ?? [];
  const model = kind.weapons.length
    ? { body: join(footing(2), hall), turret: moved(scaled(gun, 1.4), [0, roof - 0.4, 0]) }
    : { body: join(footing(2), hall, dome({ colour: hueOf(kind) }, [0, roof + 0.18, 0], 0.5)) };
  return resized(model, kind.size / 2);
}
