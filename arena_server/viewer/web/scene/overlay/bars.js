import { trace } from "../canvas.js";
import { clamp } from "../maths.js";
import { css, DARK, GOLD, TEAM_LIGHTS, TEAMS, WHITE } from "../palette.js";
import { raised } from "../show/places.js";

/** @import { Battlefield, Moment, Point } from "../../types.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Pen } from "../canvas.js" */
/** @import { Placed } from "../show/places.js" */
/** @import { Labels } from "./label.js" */

const TROUGH = css(DARK, 0.8);
const FILLS = TEAMS.map((colour) => css(colour));
/** Below this many pixels to a tile, a unit's bar would be bigger than the unit. */
const BAR_SCALE = 15;

/** @type {(pen: Pen, at: Point, width: number, height: number) => void} */
function trough(pen, { x, y }, width, height) {
  pen.fillStyle = TROUGH;
  pen.beginPath();
  pen.roundRect(x - width / 2 - 1, y - 1, width + 2, height + 2, 2);
  pen.fill();
}

/**
 * Health, for whatever is hurt or selected, and a chevron for each rank.
 * @type {(pen: Pen, camera: Camera, placed: Placed[], moment: Moment) => void}
 */
export function drawBars(pen, camera, placed, { selected, group }) {
  for (const { thing, figure, at, size } of placed) {
    const chosen = thing.key === selected || group?.has(thing.key);
    if (camera.scale < BAR_SCALE && !thing.kind.building && !chosen) continue;
    const top = camera.project(raised(at, at.z + (figure.height + figure.radius * 0.5) * size + 0.15));
    const width = clamp(figure.radius * size * top.scale * 1.2, 12, 64);
    const height = top.scale > 30 ? 3 : 2;
    const shown = chosen || (thing.health < 0.995 && !thing.remembered);
    if (shown) {
      trough(pen, top, width, height);
      pen.fillStyle = FILLS[thing.side];
      pen.fillRect(top.x - width / 2, top.y, Math.max(1, width * thing.health), height);
    }
    for (let rank = 0; rank < thing.rank; rank++) {
      const [x, y] = [top.x + (shown ? width / 2 + 6 : 0), top.y + 3 - rank * 3.5];
      trace(pen, [
        { x: x - 3.5, y },
        { x, y: y - 2.5 },
        { x: x + 3.5, y },
      ]);
      Object.assign(pen, { strokeStyle: TROUGH, lineWidth: 3.2 }).stroke();
      Object.assign(pen, { strokeStyle: css(GOLD), lineWidth: 1.6 }).stroke();
    }
  }
}

/**
 * Each Uplink's bar, and a caption for each strike and drop.
 * @type {(labels: Labels, camera: Camera, battlefield: Battlefield, moment: Moment) => void}
 */
export function drawObjectives(labels, camera, battlefield, moment) {
  const { pen } = labels;
  for (const strike of moment.strikes) {
    labels.write(
      `${strike.name.toUpperCase()} ${Math.ceil(strike.secondsLeft)}`,
      camera.project(strike),
      TEAM_LIGHTS[strike.side],
    );
  }
  for (const [i, { bar, contested }] of moment.uplinks.entries()) {
    const top = camera.project(raised(battlefield.uplinks[i], 2.9));
    const half = clamp(top.scale * 0.7, 11, 30);
    trough(pen, top, half * 2, 4);
    pen.fillStyle = FILLS[bar > 0 ? 0 : 1];
    pen.fillRect(top.x, top.y, -bar * half, 4);
    pen.fillStyle = css(WHITE);
    pen.fillRect(top.x - 0.5, top.y - 1, 1, 6);
    if (contested) labels.write("contested", { x: top.x, y: top.y - 13 }, GOLD);
  }
  for (const drop of moment.drops) {
    const { x, y } = camera.project(drop);
    if (camera.scale >= BAR_SCALE) labels.write(drop.prize, { x, y: y + camera.scale * 0.7 + 10 }, GOLD);
  }
}
