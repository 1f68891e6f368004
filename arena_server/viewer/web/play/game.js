/** @import { Header } from "../film/format.js" */
/** @import { Kind, Marker, Moment, Scene, Thing } from "../types.js" */
/** @import { Aim } from "./aims.js" */
/** @import { Connection } from "./connection.js" */
/** @import { GivenOrder, Own, Setup, State } from "./protocol.js" */
import { dialog } from "../app/dialog.js";
import { fill, html } from "../app/dom.js";
import { Film } from "../film/film.js";
import { momentOf } from "../film/moment.js";
import { createScene } from "../scene/scene.js";
import { COLOURS, TICKS_PER_SECOND } from "../words.js";
import { draftMarkers, drawPlans, showPlans } from "./field.js";
import { buildMenu } from "./panels/build-menu.js";
import { coach } from "./panels/coach.js";
import { commandCard } from "./panels/command-card.js";
import { ending } from "./panels/ending.js";
import { newsList } from "./panels/news.js";
import { opening } from "./panels/opening.js";
import { orderList } from "./panels/orders.js";
import { roundButtons } from "./panels/round-buttons.js";
import { statusLines } from "./panels/status.js";
import { toolbar } from "./panels/toolbar.js";
import { topBar } from "./panels/top-bar.js";
import { Pointer } from "./pointer.js";
import { Rounds } from "./rounds.js";
import { Selection } from "./selection.js";
import { Tooltip } from "./tooltip.js";
import { verbOf } from "./wording.js";

/** Seconds that the scene takes to show a new thing whole. */
const ARRIVAL = 1.5;
/** A longer gap between frames is a hidden tab, not a slow machine. */
const LONGEST_FRAME = 1;

/** A player's page: it holds the side's state, gives its orders, and draws a frame only when one is due. */
export class Game {
  /** What the next click on the field will order. @type {Aim | null} */
  aim = null;
  /** The kind that attack-move and hold orders prefer, if any. */
  prefer = "";
  /** The order under the pointer in the list. @type {string | null} */
  pointed = null;
  /** For the coach, the verbs of the orders that were accepted, and `end` and `keep going` once used. @type {Set<string>} */
  used = new Set();
  dialog = dialog();
  tooltip = new Tooltip();
  /** @type {Scene} */
  // @ts-expect-error: `open` makes it before anything can use it.
  scene = null;
  /** @type {Map<number, Own>} */
  own = new Map();
  /** @type {{show(): void}[]} */
  #parts = [];
  /** The orders of the round that is playing out. @type {Marker[]} */
  #played = [];
  #due = false;
  #stale = true;
  /** @type {number | null} */
  #lastFrame = null;

  /** @param {State} first @param {Connection} connection */
  constructor(first, connection) {
    this.setup = /** @type {Setup} */ (first.setup);
    this.side = this.setup.side;
    this.kinds = new Map(this.setup.battlefield.kinds.map((kind) => [kind.name, kind]));
    this.connection = connection;
    connection.onTrouble = () => {
      if (!connection.trouble) this.rounds.sendEnd();
      this.refresh();
    };
    const { battlefield, grain, stride, round, maxTicks } = this.setup;
    const header = /** @type {Header} */ ({
      battlefield,
      grain,
      stride,
      round,
      tick: maxTicks,
      frame: this.side,
    });
    this.film = new Film({ ...delivery(first), header });
    this.state = first;
    this.heardAt = performance.now();
    this.own = new Map(first.own.map((own) => [own.id, own]));
    for (const { order } of first.orders) this.used.add(verbOf(order));
    this.rounds = new Rounds(this);
    this.selection = new Selection(this);
    this.pointer = new Pointer(this);
    this.status = statusLines(this);
    this.moment = this.#moment();
  }

  /** @param {HTMLElement} root @param {boolean} flat */
  async open(root, flat) {
    const stage = html("div.stage");
    const minimap = html("div.minimap", { oncontextmenu: (event) => event.preventDefault() });
    const [top, orders, news, card] = [topBar(this), orderList(this), newsList(this), commandCard(this)];
    const [menu, buttons, tools, guide] = [buildMenu(this), roundButtons(this), toolbar(this), coach(this)];
    const [first, last] = [opening(this), ending(this)];
    root.className = COLOURS[this.side];
    fill(
      root,
      top.element,
      html("aside.journal", {}, orders.element, news.element, minimap),
      html(
        "div.field",
        {},
        stage,
        this.pointer.box,
        tools.element,
        html("div.messages", {}, guide.element, this.status.element),
        first.element,
        last.element,
      ),
      card.element,
      html("aside.sidebar", {}, menu.element, buttons.element),
      this.tooltip.element,
      this.dialog.element,
    );
    const { pointer } = this;
    this.scene = await createScene({
      stage,
      minimap,
      flat,
      battlefield: this.setup.battlefield,
      onPick() {},
      onSteer() {},
      onStale: () => this.redraw(),
      tools: {
        attach: (surface, camera) => pointer.attach(surface, camera),
        clicked: (pixel, event) => pointer.clicked(pixel, event),
        pressedMinimap: (point, event) => pointer.pressedMinimap(point, event),
        show: (frame, placed) => {
          pointer.placed = placed;
          showPlans(this, frame, placed);
        },
        overlay: (labels, camera) => drawPlans(this, labels, camera),
      },
    });
    this.#parts = [top, orders, news, card, menu, buttons, tools, guide, this.status, first, last];
    if (this.setup.drill) this.scene.overview();
    else this.goHome();
    this.#draw(Infinity);
    this.refresh();
  }

  /** @param {State} state */
  receive(state) {
    if (state.reels.length) {
      this.#played = draftMarkers(this);
      this.film.add(delivery(state));
      this.rounds.arrived();
    }
    const changed = state.stamp !== this.state.stamp;
    this.state = state;
    this.heardAt = performance.now();
    this.own = new Map(state.own.map((own) => [own.id, own]));
    if (!changed) return;
    this.aim?.update?.();
    this.redraw();
  }

  /** @param {string} name @returns {Kind} */
  kind(name) {
    return /** @type {Kind} */ (this.kinds.get(name));
  }

  /** The thing with one of the side's numbers, its own or an enemy's. @param {number} id */
  thing(id) {
    return this.moment.things.find((thing) => thing.id === id);
  }

  /** Returns whether all were accepted. @param {GivenOrder[]} orders */
  async give(...orders) {
    const names = orders.map((order) => [crypto.randomUUID(), order]);
    const accepted = await this.#change("give", { orders: Object.fromEntries(names) });
    if (accepted) for (const order of orders) this.used.add(verbOf(order));
    this.refresh();
    return accepted;
  }

  /** @param {string[]} names */
  takeBack(...names) {
    return this.#change("take-back", { names });
  }

  undo() {
    const last = this.state.orders.at(-1);
    if (last) this.takeBack(last.name);
  }

  /** @param {string} call @param {object} body */
  async #change(call, body) {
    this.rounds.keepGoing(false);
    if (!this.rounds.open) {
      if (!this.state.end) this.status.say("You have ended this round. Give that order in the next one.");
      return false;
    }
    const { refusals } = await this.connection
      .send(call, { round: this.state.round, ...body })
      .catch((error) => ({ refusals: [error.message] }));
    this.status.say(refusals[0] ?? "");
    return refusals.length === 0;
  }

  /** @param {Aim | null} aim */
  setAim(aim) {
    this.aim = aim;
    if (aim) this.rounds.keepGoing(false);
    aim?.update?.();
    this.pointer.showCursor();
    this.redraw();
  }

  goHome() {
    const own = this.moment.things.filter((thing) => thing.side === this.side);
    const heart = own.find((thing) => thing.kind.vital) ?? own[0];
    const { width, height, starts } = this.setup.battlefield;
    const { x, y } = heart ?? starts[this.side];
    // A little towards the middle, since a base has the map's edge behind it.
    this.scene.lookAt({ x: x + Math.sign(width / 2 - x) * 2, y: y + Math.sign(height / 2 - y) * 2 });
  }

  /** The field has changed. */
  redraw() {
    document.body.toggleAttribute("data-drawing", true);
    this.#stale = true;
    this.refresh();
  }

  /** Something has changed, though perhaps only the words around the field. */
  refresh() {
    if (this.#due || !this.#parts.length) return;
    this.#due = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  /** @returns {Moment} */
  #moment() {
    const { tick } = this.rounds;
    const view = { eyes: this.side, selected: null, pointed: null, chosen: null, orders: false };
    const moment = momentOf(this.film, tick, view);
    return { ...moment, things: moment.things.map((thing) => ({ ...thing, age: this.#ageOf(thing, tick) })) };
  }

  /** The world stands still between rounds, so nothing may be half arrived by then. @param {Thing} thing @param {number} tick */
  #ageOf({ side, age }, tick) {
    if (side !== this.side) return 1e6;
    const since = Math.round(tick - age * TICKS_PER_SECOND);
    const untilRest = (Math.ceil(since / this.setup.round) * this.setup.round - since) / TICKS_PER_SECOND;
    return age + Math.max(0, ARRIVAL - untilRest);
  }

  /** @param {number} elapsed @returns {boolean} whether the camera is still moving */
  #draw(elapsed) {
    const { rounds, selection } = this;
    this.moment = this.#moment();
    selection.dropMissing();
    const progress = 1 - (this.film.until - rounds.tick) / this.setup.round;
    const played = rounds.playing ? this.#played.map((marker) => ({ ...marker, progress })) : [];
    return this.scene.draw(
      {
        ...this.moment,
        markers: [...played, ...draftMarkers(this)],
        group: selection.keys,
        selected: selection.keys.size === 1 ? [...selection.keys][0] : null,
      },
      elapsed,
    );
  }

  /** @param {number} now */
  #frame(now) {
    const { rounds } = this;
    const elapsed = Math.min(LONGEST_FRAME, (now - (this.#lastFrame ?? now - 16)) / 1000);
    const moved = rounds.advance(elapsed);
    if (this.#stale || moved) this.#stale = this.#draw(elapsed);
    this.#due = false;
    for (const part of this.#parts) part.show();
    const phase = rounds.playing ? "playing" : this.state.end ? "over" : rounds.open ? "open" : "waiting";
    Object.assign(document.body.dataset, { round: this.state.round, phase });
    const goesOn = this.#stale || rounds.playing;
    document.body.toggleAttribute("data-drawing", goesOn);
    this.#lastFrame = goesOn ? now : null;
    if (goesOn) this.refresh();
  }
}

/** @param {State} state @returns {import("../film/format.js").Delivery} */
const delivery = ({ stamp, reels }) => ({
  stamp,
  reels,
  diverged: null,
  caughtUp: true,
  live: true,
  thinking: [null, null],
});
