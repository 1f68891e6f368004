/** @import { Thing } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Own } from "./protocol.js" */
import { recall, remember } from "./memory.js";

/** The things that the next order is for, or one enemy to look at, and the control groups. */
export class Selection {
  /** Replaced, never changed, so that a panel can tell when it differs. @type {Set<number>} */
  keys = new Set();
  /** By digit, the ids in each. @type {Record<string, number[]>} */
  groups = recall(`groups ${location.pathname}`, "sessionStorage") ?? {};

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  get things() {
    return this.game.moment.things.filter((thing) => this.keys.has(thing.key));
  }

  /** Those that are the side's own, and can be ordered. @returns {Own[]} */
  get own() {
    const { game } = this;
    return this.things.flatMap(({ side, id }) => (side === game.side && game.own.get(id)) || []);
  }

  /** @param {Thing[]} things */
  set(things) {
    this.keys = new Set(things.map((thing) => thing.key));
    this.game.setAim(null);
  }

  /** Adds some of the side's things, or takes them out if all are in already. @param {Thing[]} things */
  toggle(things) {
    const kept = this.things.filter((thing) => thing.side === this.game.side);
    const all = things.every((thing) => this.keys.has(thing.key));
    this.set(
      all ? kept.filter(({ key }) => !things.some((thing) => thing.key === key)) : [...kept, ...things],
    );
  }

  /** The side's things on the field that pass a test. @param {(thing: Thing, own: Own) => unknown} test */
  find(test) {
    const { moment, own, side } = this.game;
    return moment.things.filter((thing) => {
      const known = thing.side === side && own.get(thing.id);
      return known && test(thing, known);
    });
  }

  army() {
    return this.find((thing, own) => thing.kind.inArmy && !own.anchored);
  }

  idle() {
    return this.find((thing, own) => thing.kind.mines && own.order === "idle");
  }

  /** @param {string} digit */
  group(digit) {
    return this.find((thing) => this.groups[digit]?.includes(thing.id));
  }

  /** @param {string} digit */
  assign(digit) {
    this.groups = { ...this.groups, [digit]: this.own.map((own) => own.id) };
    remember(`groups ${location.pathname}`, this.groups, "sessionStorage");
    this.game.refresh();
  }

  /** Selects these, or takes the camera to them if they are selected already. @param {Thing[]} things */
  recall(things) {
    if (!things.length) return;
    const same = things.length === this.keys.size && things.every((thing) => this.keys.has(thing.key));
    if (same) this.game.scene.lookAt(middleOf(things));
    else this.set(things);
  }

  dropMissing() {
    const { things } = this;
    if (things.length < this.keys.size) this.keys = new Set(things.map((thing) => thing.key));
  }
}

/** @param {{x: number, y: number}[]} points */
export const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});
