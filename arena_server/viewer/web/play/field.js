// What a player's page adds to the picture: the selection, this round's orders, and what is being aimed.
/** @import { Camera } from "../scene/camera.js" */
/** @import { Pen } from "../scene/canvas.js" */
/** @import { Labels } from "../scene/overlay/label.js" */
/** @import { Colour, ColourScheme } from "../scene/palette.js" */
/** @import { Frame } from "../scene/show/frame.js" */
/** @import { Placed } from "../scene/show/places.js" */
/** @import { Kind, Marker, Point } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Tile } from "./protocol.js" */
import { trace } from "../scene/canvas.js";
import { css, GOLD, MENDING, rgb, TEAM_LIGHTS, TEAMS, WHITE } from "../scene/palette.js";
import { figureOf } from "../scene/shapes/catalogue.js";
import { raised } from "../scene/show/places.js";
import { TEAM_TINTS, TINTS } from "../scene/show/tints.js";
import { TICKS_PER_SECOND, title, whole } from "../words.js";
import { cornerOf } from "./aims.js";
import { middleOf } from "./selection.js";
import { VERBS, verbOf } from "./wording.js";

const FORBIDDEN = rgb(0xff4d5e);
/** @type {(name: string, wash: Colour) => ColourScheme} */
const ghost = (name, wash) => ({ name, team: wash, wash, washed: 0.6 });
const [LEGAL, ILLEGAL] = [ghost("legal", MENDING), ghost("illegal", FORBIDDEN)];
const PLANNED = TEAM_LIGHTS.map((colour, side) => ghost(`planned${side}`, colour));

/** The middle of a tile, or of a building with that top-left tile. @type {(tile: Tile, size?: number) => Point} */
export const centreOf = ([x, y], size = 1) => ({ x: x + size / 2, y: y + size / 2 });

/** This round's orders that lead somewhere. @param {Game} game @returns {Marker[]} */
export function draftMarkers(game) {
  return (game.state.end ? [] : game.state.orders).flatMap(({ name, order, ok }) => {
    const verb = verbOf(order);
    const told = Array.isArray(order[verb]) ? order[verb].flatMap((id) => game.thing(id) ?? []) : [];
    const tile = order.to ?? order.at;
    const other = game.thing(order.target ?? order.condor ?? order.goliath ?? order.sell);
    const middle = told.length ? middleOf(told) : null;
    const to = tile ? centreOf(tile) : (other ?? middle);
    if (!to || verb === "build") return [];
    return {
      side: game.side,
      verb,
      from: to === middle ? null : middle,
      to,
      refused: !ok,
      label: verb === "calldown" ? title(order.calldown) : (VERBS[verb] ?? verb),
      progress: 0,
      highlighted: name === game.pointed,
    };
  });
}

/** The building that is being placed, if the pointer is on the field. @param {Game} game */
function placing(game) {
  const { aim } = game;
  const target = aim?.plots?.size && game.pointer.target;
  if (!aim?.plots || !target) return null;
  const kind = game.kind(aim.name);
  const corner = cornerOf(game, kind.size, target.point);
  return { kind, corner, obstacle: aim.plots.get(corner.join()) ?? "is too far from your buildings" };
}

/** @type {(frame: Frame, kind: Kind, corner: Tile, scheme: ColourScheme, tall?: number) => void} */
function showGhost(frame, kind, corner, scheme, tall = 1) {
  const { body, turret } = figureOf(kind);
  const at = raised(centreOf(corner, kind.size), 0);
  for (const shape of turret ? [body, turret] : [body]) frame.solid(shape, at, 0, 1, scheme, tall);
}

/** @param {Game} game @param {Frame} frame @param {Placed[]} placed */
export function showPlans(game, frame, placed) {
  const { selection, state, aim, side } = game;
  for (const { thing, figure, at, size } of selection.keys.size > 1 ? placed : []) {
    const radius = figure.radius * size * (thing.kind.building ? 1.5 : 1.1) + 0.15;
    if (selection.keys.has(thing.key)) frame.circle(at, radius, TINTS.white, 1, { dash: 1.1 });
  }
  for (const { kind, at } of state.sites) if (at) showGhost(frame, game.kind(kind), at, PLANNED[side], 0.5);
  const building = placing(game);
  if (building) {
    const { kind, corner, obstacle } = building;
    showGhost(frame, kind, corner, obstacle ? ILLEGAL : LEGAL);
    const range = Math.max(0, ...kind.weapons.map((weapon) => weapon.range));
    if (range) frame.circle(centreOf(corner, kind.size), range, TINTS.white, 0.55, { width: 0.035 });
  }
  /** @type {(tile: Tile, radius: number) => void} */
  const showBlast = (tile, radius) => {
    frame.decal("disc", centreOf(tile), radius, TEAM_TINTS[side], 0.35);
    frame.circle(centreOf(tile), radius, TINTS.gold, 1, { width: 0.07 });
  };
  const target = aim?.radius && game.pointer.target;
  if (aim?.radius && target) showBlast(target.tile, aim.radius);
  for (const { order } of state.end ? [] : state.orders) {
    const calldown = game.setup.calldowns[order.calldown];
    if (calldown && order.at) showBlast(order.at, Math.max(1.2, calldown.radius));
  }
}

/** Adds a square of ground to the pen's path. @type {(pen: Pen, camera: Camera, corner: Tile, size: number, inset?: number) => void} */
function traceSquare(pen, camera, [x, y], size, inset = 0) {
  const [near, far] = [inset, size - inset];
  const corners = [
    [near, near],
    [far, near],
    [far, far],
    [near, far],
  ];
  const [first, ...rest] = corners.map(([across, down]) => camera.project({ x: x + across, y: y + down }));
  pen.moveTo(first.x, first.y);
  for (const point of rest) pen.lineTo(point.x, point.y);
  pen.closePath();
}

/** The ground that some legal spot covers. @param {Game} game @param {Pen} pen @param {Camera} camera */
function drawPlots(game, pen, camera) {
  const { aim } = game;
  if (!aim?.plots) return;
  const { size } = game.kind(aim.name);
  /** @type {Map<string, Tile>} */
  const covered = new Map();
  for (const [spot, obstacle] of aim.plots) {
    const [x, y] = spot.split(",").map(Number);
    for (let i = 0; !obstacle && i < size * size; i++) {
      /** @type {Tile} */
      const tile = [x + (i % size), y + Math.floor(i / size)];
      covered.set(tile.join(), tile);
    }
  }
  pen.beginPath();
  for (const tile of covered.values())
    if (camera.sees(centreOf(tile), 1)) traceSquare(pen, camera, tile, 1, 0.05);
  Object.assign(pen, { fillStyle: css(WHITE, 0.24) }).fill();
}

/** Where the selected things are already going, and where their new units will. @param {Game} game @param {Labels} labels @param {Camera} camera */
function drawStandingOrders(game, labels, camera) {
  const { pen } = labels;
  const retold = new Set(game.state.orders.flatMap(({ order }) => order[verbOf(order)]));
  for (const own of game.selection.own) {
    const [from, tile] = [game.thing(own.id), own.rally ?? own.goal];
    if (!from || !tile || retold.has(own.id)) continue;
    const end = camera.project(centreOf(tile));
    trace(pen, [camera.project(from), end]);
    Object.assign(pen, { strokeStyle: css(own.rally ? GOLD : WHITE, 0.45), lineWidth: 1 }).stroke();
    pen.fillStyle = css(own.rally ? GOLD : WHITE);
    pen.fillRect(end.x - 2, end.y - 2, 4, 4);
    if (own.rally) labels.write("Rally point", { x: end.x, y: end.y - 14 }, GOLD);
  }
}

/** @param {Game} game @param {Labels} labels @param {Camera} camera */
export function drawPlans(game, labels, camera) {
  const { pen } = labels;
  const { side, moment, setup } = game;
  const start = setup.battlefield.starts[1 - side];
  if (!setup.drill && !moment.things.some((thing) => thing.side !== side && thing.kind.vital))
    labels.write("The enemy started here", camera.project(start), TEAM_LIGHTS[1 - side]);
  for (const { x, y, left } of setup.drill && "harvest" in setup.orders ? game.state.fields : [])
    if (left) labels.write(`${whole(left)} scrap`, camera.project(raised(centreOf([x, y]), 1.4)), GOLD);
  drawPlots(game, pen, camera);
  drawStandingOrders(game, labels, camera);
  /** @type {(kind: Kind, corner: Tile, colour: Colour, words: string) => void} */
  const outline = (kind, corner, colour, words) => {
    pen.beginPath();
    traceSquare(pen, camera, corner, kind.size);
    Object.assign(pen, { strokeStyle: css(colour), lineWidth: 2 }).stroke();
    const top = camera.project(raised(centreOf(corner, kind.size), 0.8 + kind.size * 0.6));
    labels.write(words, top, colour === TEAMS[game.side] ? TEAM_LIGHTS[game.side] : colour);
  };
  const building = placing(game);
  if (building) {
    const { kind, corner, obstacle } = building;
    outline(
      kind,
      corner,
      obstacle ? FORBIDDEN : MENDING,
      obstacle.replace(/^is /, "").replace("the gap between two obstacles", "a passage"),
    );
  }
  let ready = game.film.until - game.rounds.tick;
  for (const { kind, at, readyIn } of game.state.sites) {
    ready += readyIn;
    if (at)
      outline(
        game.kind(kind),
        at,
        TEAMS[game.side],
        `${title(kind)} in ${Math.ceil(ready / TICKS_PER_SECOND)} s`,
      );
  }
}
