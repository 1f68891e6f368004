/** @import { Camera } from "../scene/camera.js" */
/** @import { Placed } from "../scene/show/places.js" */
/** @import { Point, Thing } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Tile } from "./protocol.js" */
import { changes, html } from "../app/dom.js";
import { clamp, distance } from "../scene/maths.js";
import { middleOf, pick } from "../scene/picking.js";
import { cornerOf, fire } from "./aims.js";
import { ordersByDefault } from "./commands.js";
import { fieldTip } from "./tips.js";

/** @typedef {{point: Point, tile: Tile, ore: boolean, thing?: Thing}} Target what is under the pointer */

/** Pixels that a press may wander and still be a click. */
const SLIP = 6;

/** The mouse on the field: click and drag to select, and right-click to order. A tap does both. */
export class Pointer {
  /** The things in the picture. @type {Placed[]} */
  placed = [];
  box = html("div.selecting", { hidden: "" });
  /** Where it is on the stage, if it is. @type {Point | null} */
  #pixel = null;
  /** @type {Point | null} */
  #pressed = null;
  #aimMoved = changes();
  /** @type {{surface: HTMLElement, camera: Camera}} */
  // @ts-expect-error: the scene attaches it before any event.
  #stage = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @returns {Target | null} */
  get target() {
    return this.#pixel && this.#targetAt(this.#pixel);
  }

  /** @param {HTMLElement} surface @param {Camera} camera */
  attach(surface, camera) {
    this.#stage = { surface, camera };
    this.showCursor();
    /** @param {MouseEvent} event */
    const pixelOf = (event) => {
      const { left, top } = surface.getBoundingClientRect();
      return { x: event.clientX - left, y: event.clientY - top };
    };
    surface.addEventListener("pointerdown", (event) => {
      this.game.tooltip.hide();
      if (event.button !== 0 || event.pointerType !== "mouse") return;
      surface.setPointerCapture(event.pointerId);
      this.#pressed = pixelOf(event);
    });
    surface.addEventListener("pointermove", (event) => this.#moved(pixelOf(event), event));
    surface.addEventListener("pointerup", (event) => this.#released(pixelOf(event), event));
    surface.addEventListener("pointerleave", () => {
      this.#pixel = null;
      this.game.tooltip.hide();
      if (this.game.aim) this.game.redraw();
    });
    surface.addEventListener("dblclick", (event) => this.#selectAlike(pixelOf(event)));
  }

  /** Where the thing with a key is drawn. @param {number} key */
  pixelOf(key) {
    const one = this.placed.find(({ thing }) => thing.key === key);
    return one && middleOf(this.#stage.camera, one);
  }

  showCursor() {
    if (this.#stage) this.#stage.surface.style.cursor = this.game.aim ? "crosshair" : "default";
  }

  /** @param {Point} pixel @param {PointerEvent} event */
  clicked(pixel, event) {
    const { game } = this;
    const target = this.#targetAt(pixel);
    if (event.button === 2) return this.#order(target);
    if (event.button !== 0) return;
    if (game.aim) fire(game, target);
    else if (target.thing?.side === game.side || !game.selection.own.length) this.#select(target, false);
    else this.#order(target);
  }

  /** @param {Point} point @param {PointerEvent} event */
  pressedMinimap(point, event) {
    const { game } = this;
    if (event.button === 2) this.#order(this.#groundAt(point));
    else if (game.aim && !game.aim.plots) fire(game, this.#groundAt(point));
    else return false;
    return true;
  }

  /** @param {Point} pixel @param {PointerEvent} event */
  #moved(pixel, event) {
    const { game, box } = this;
    const from = this.#pressed;
    this.#pixel = pixel;
    if (from && !game.aim && (!box.hidden || distance(from, pixel) >= SLIP)) {
      box.hidden = false;
      Object.assign(box.style, {
        left: `${Math.min(from.x, pixel.x)}px`,
        top: `${Math.min(from.y, pixel.y)}px`,
        width: `${Math.abs(from.x - pixel.x)}px`,
        height: `${Math.abs(from.y - pixel.y)}px`,
      });
      return;
    }
    const target = this.#targetAt(pixel);
    const { aim } = game;
    if (aim?.plots || aim?.radius) {
      const spot = aim.plots ? cornerOf(game, game.kind(aim.name).size, target.point) : target.tile;
      if (this.#aimMoved(aim, ...spot)) game.redraw();
    } else if (!event.buttons) game.tooltip.follow(event, fieldTip(game, target));
  }

  /** @param {Point} pixel @param {PointerEvent} event */
  #released(pixel, event) {
    const { game, box } = this;
    const from = this.#pressed;
    if (!from) return;
    this.#pressed = null;
    if (game.aim) fire(game, this.#targetAt(pixel), event.shiftKey);
    else if (box.hidden) this.#select(this.#targetAt(pixel), event.shiftKey);
    else this.#selectBetween(from, pixel, event.shiftKey);
    box.hidden = true;
  }

  /** @param {Target} target */
  #order(target) {
    const { game } = this;
    if (game.aim) return game.setAim(null);
    const orders = ordersByDefault(target, game);
    if (orders.length) game.give(...orders);
    else if (!game.selection.own.length)
      game.status.say("Select some of your units first: click one, or drag round several.");
  }

  /** @param {Target} target @param {boolean} adding */
  #select({ thing }, adding) {
    const { selection, side } = this.game;
    if (!adding) selection.set(thing ? [thing] : []);
    else if (thing?.side === side) selection.toggle([thing]);
  }

  /** Harvesters are taken only from a box with no other unit, and buildings from one with none. @param {Point} from @param {Point} to @param {boolean} adding */
  #selectBetween(from, to, adding) {
    const { selection, side } = this.game;
    const inside = this.placed.flatMap((one) => {
      const { thing } = one;
      const { x, y } = middleOf(this.#stage.camera, one);
      return thing.side === side && (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0
        ? thing
        : [];
    });
    /** @param {Thing} thing */
    const rank = ({ kind }) => (kind.building ? 2 : kind.mines ? 1 : 0);
    const first = Math.min(...inside.map(rank));
    const kept = adding ? selection.things.filter((thing) => thing.side === side) : [];
    selection.set([...kept, ...inside.filter((thing) => rank(thing) === first)]);
  }

  /** @param {Point} pixel */
  #selectAlike(pixel) {
    const { selection, side } = this.game;
    const { thing } = this.#targetAt(pixel);
    if (thing?.side !== side) return;
    selection.set(selection.find((other) => other.kind === thing.kind && this.#stage.camera.sees(other, 0)));
  }

  /** @param {Point} pixel @returns {Target} */
  #targetAt(pixel) {
    const { camera } = this.#stage;
    const key = pick(camera, this.placed, pixel);
    const thing = this.placed.find((one) => one.thing.key === key)?.thing;
    return { ...this.#groundAt(camera.groundAt(pixel)), thing };
  }

  /** @param {Point} point @returns {Target} */
  #groundAt(point) {
    const { width, height } = this.game.setup.battlefield;
    const [x, y] = [clamp(Math.floor(point.x), 0, width - 1), clamp(Math.floor(point.y), 0, height - 1)];
    return { point, tile: [x, y], ore: this.game.moment.ore[y * width + x] > 0 };
  }
}
