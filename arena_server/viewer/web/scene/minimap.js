import { fill, newPen, trace, wipe } from "./canvas.js";
import { MARGIN } from "./land/field.js";
import { TURN, times } from "./maths.js";
import { css, DARK, GOLD, rgb, TEAMS, teamColour, WHITE } from "./palette.js";

/** @import { Battlefield, Moment, Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Cover } from "./land/land.js" */
/** @import { Colour } from "./palette.js" */
/** @import { World } from "./scene.js" */

const CHART_PIXELS = 340;
const CRYSTAL = css(rgb(0xd98cff));

export class Minimap {
  pen = newPen(1);
  chart = newPen(CHART_PIXELS);
  /** The size of its frame, in CSS pixels. */
  size = { width: 0, height: 0 };
  /** A player's marks the enemy's start, and stays even while the whole map is in the picture. */
  forPlayer = false;

  /**
   * @param {HTMLElement} frame
   * @param {World} world
   * @param {(point: Point, event: PointerEvent) => boolean} onPoint told of each point pressed, and if it says so of each dragged over
   */
  constructor(frame, world, onPoint) {
    this.frame = frame;
    this.world = world;
    const { land, ground } = world;
    const scale = ground.width / land.extent.width;

    this.chart.drawImage(
      ground,
      MARGIN * scale,
      MARGIN * scale,
      land.width * scale,
      land.height * scale,
      0,
      0,
      CHART_PIXELS,
      CHART_PIXELS,
    );
    this.chart.scale(CHART_PIXELS / land.width, CHART_PIXELS / land.height);
    // These stand on the ground, so its painting does not show them.
    const { leaf, rock, road } = land.biome;
    /** @type {[Cover, Colour][]} */
    const raised = [
      ["woods", leaf],
      ["rock", times(rock, 0.75)],
      ["bridge", road],
    ];
    for (const [cover, colour] of raised) {
      this.chart.fillStyle = css(colour, 0.85);
      this.chart.fill(land.fieldOf(cover).above(0.5));
    }
    // The ground is greyed and dimmed, so that no lava can be taken for red, and no water for blue.
    Object.assign(this.chart, { globalCompositeOperation: "saturation", fillStyle: css(WHITE, 0.68) });
    this.chart.fillRect(0, 0, land.width, land.height);
    Object.assign(this.chart, { globalCompositeOperation: "source-over", fillStyle: css(DARK, 0.42) });
    this.chart.fillRect(0, 0, land.width, land.height);

    const { canvas } = this.pen;
    fill(canvas, frame);
    canvas.style.cursor = "crosshair";
    /** @param {PointerEvent} event */
    const point = (event) => {
      const { left, top, scale } = this.#fit();
      return onPoint({ x: (event.offsetX - left) / scale, y: (event.offsetY - top) / scale }, event);
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (point(event)) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) point(event);
    });
  }

  /** @type {(battlefield: Battlefield, moment: Moment, camera: Camera) => void} */
  draw(battlefield, moment, camera) {
    const { left, top, scale } = this.#fit();
    const needless = !this.forPlayer && camera.seesWholeMap();
    this.frame.style.visibility = needless ? "hidden" : "";
    if (scale === 0 || needless) return;
    const { pen } = this;
    const { land, fog } = this.world;
    wipe(pen, this.size);
    pen.translate(left, top);
    pen.scale(scale, scale);
    pen.rect(0, 0, land.width, land.height);
    pen.clip();
    pen.drawImage(this.chart.canvas, 0, 0, land.width, land.height);
    for (const [tile, ore] of moment.ore.entries()) {
      if (ore === 0) continue;
      const [x, y] = [tile % land.width, Math.floor(tile / land.width)];
      pen.fillStyle = land.coverAt(x, y) === "crystal" ? CRYSTAL : css(GOLD, 0.8);
      pen.fillRect(x + 0.15, y + 0.15, 0.7, 0.7);
    }
    pen.drawImage(fog.pen.canvas, MARGIN, MARGIN, land.width, land.height, 0, 0, land.width, land.height);

    pen.lineWidth = 1 / scale;
    if (moment.eyes !== null && this.forPlayer) {
      pen.strokeStyle = css(TEAMS[1 - moment.eyes]);
      this.#dot(battlefield.starts[1 - moment.eyes], 7 / scale, css(TEAMS[1 - moment.eyes], 0.3));
    }
    pen.strokeStyle = css(DARK, 0.8);
    for (const [i, { owner }] of moment.uplinks.entries())
      this.#dot(battlefield.uplinks[i], 4 / scale, css(teamColour(owner)));
    for (const drop of moment.drops) this.#dot(drop, 2.5 / scale, css(GOLD));
    for (const thing of moment.things) {
      const size = Math.max(thing.kind.size, 3 / scale);
      pen.fillStyle = css(TEAMS[thing.side], thing.remembered ? 0.6 : 1);
      if (thing.kind.building) pen.strokeRect(thing.x - size / 2, thing.y - size / 2, size, size);
      pen.fillRect(thing.x - size / 2, thing.y - size / 2, size, size);
    }
    for (const strike of moment.strikes)
      this.#dot(strike, Math.max(2, strike.radius), css(TEAMS[strike.side], 0.5));
    pen.fillStyle = css(WHITE);
    for (const { to, age, damage } of moment.shots) {
      if (age < 0.2 && damage !== "repair")
        pen.fillRect(to.x - 1 / scale, to.y - 1 / scale, 2 / scale, 2 / scale);
    }
    for (const { to } of moment.markers.filter((marker) => marker.highlighted)) {
      this.#dot(to, 7 / scale, css(WHITE, 0.35));
      this.#dot(to, 3 / scale, css(WHITE));
    }
    trace(pen, camera.footprint());
    pen.closePath();
    Object.assign(pen, { strokeStyle: css(WHITE, 0.9), lineWidth: 1.3 / scale }).stroke();
  }

  #fit() {
    const { width, height } = this.world.land;
    const scale = Math.min(this.size.width / width, this.size.height / height);
    return {
      left: (this.size.width - width * scale) / 2,
      top: (this.size.height - height * scale) / 2,
      scale,
    };
  }

  /** @type {(at: Point, radius: number, fillStyle: string) => void} */
  #dot({ x, y }, radius, fillStyle) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, TURN);
    Object.assign(this.pen, { fillStyle }).fill();
    this.pen.stroke();
  }
}
