/** @import { Moment, Point, Scene } from "../types.js" */
/** @import { Film } from "../film/film.js" */
/** @import { Order } from "../film/format.js" */
/** @import { ViewOptions } from "../film/moment.js" */
/** @import { Source } from "./source.js" */
import { momentOf } from "../film/moment.js";
import { createScene } from "../scene/scene.js";
import { SIDES } from "../words.js";
import { details } from "./details.js";
import { dialog } from "./dialog.js";
import { fill, html } from "./dom.js";
import { mind } from "./mind.js";
import { notices } from "./notices.js";
import { playback } from "./playback.js";
import { Playhead } from "./playhead.js";
import { radio } from "./radio.js";
import { showReport } from "./report.js";
import { scoreboard } from "./scoreboard.js";
import { seekbar } from "./seekbar.js";
import { viewButtons } from "./view-buttons.js";

/** A longer gap between frames is a hidden tab, not a slow machine. */
const LONGEST_FRAME = 1;
/** A playhead that moves by more than this many ticks has been sent elsewhere, so the camera cuts. */
const CUT = 100;

/** The page that shows one film: it holds what the user chose, and draws a frame only when one is due. */
export class Viewer {
  /** @type {ViewOptions} */
  view = { eyes: null, selected: null, pointed: null, chosen: null, orders: true };
  following = true;
  /** Why no more of the film is coming just now, if it should be. */
  trouble = "";
  /** Frames are asked for one by one, as for a video. */
  manual = false;
  dialog = dialog();
  /** @type {Scene} */
  // @ts-expect-error: `open` makes it before anything can use it.
  scene = null;
  /** @type {{show(moment: Moment): void}[]} */
  #parts = [];
  /** @type {Moment | null} */
  #moment = null;
  #due = false;
  #stale = true;
  /** @type {number | null} */
  #lastFrame = null;

  /** @param {Film} film @param {Source} source */
  constructor(film, source) {
    this.film = film;
    this.source = source;
    this.playhead = new Playhead(film, () => this.redraw());
    this.radio = radio(this);
    this.minds = SIDES.map((side) => mind(this, side));
  }

  /** @param {HTMLElement} root @param {boolean} flat */
  async open(root, flat) {
    const stage = html("div.stage");
    const minimap = html("div.minimap");
    const field = html("div.field", {}, stage, minimap);
    const [top, bar, buttons] = [scoreboard(this), seekbar(this), playback(this)];
    fill(
      root,
      top.element,
      field,
      this.radio.element,
      html("footer.controls", {}, bar.element, buttons.element),
      ...this.minds.map((each) => each.element),
      this.dialog.element,
    );
    this.scene = await createScene({
      stage,
      minimap,
      flat,
      battlefield: this.film.header.battlefield,
      onPick: (selected) => this.setView({ selected, chosen: null }),
      onSteer: () => this.follow(false),
      onStale: () => this.redraw(),
    });
    const overlays = [notices(this), viewButtons(this), details(this)];
    field.append(...overlays.map((overlay) => overlay.element));
    this.#parts = [top, bar, buttons, this.radio, ...this.minds, ...overlays, this.dialog];
  }

  /** @param {Partial<ViewOptions>} change */
  setView(change) {
    Object.assign(this.view, change);
    this.redraw();
  }

  /** @param {boolean} on */
  follow(on) {
    this.following = on;
    this.scene.follow(on);
    this.redraw();
  }

  /** @param {(scene: Scene) => void} move */
  steer(move) {
    move(this.scene);
    this.follow(false);
  }

  /** Stops, and takes the camera to an order. @param {Order} order @param {Point} place */
  showOrder(order, place) {
    this.playhead.play(false);
    this.setView({ chosen: order });
    this.steer((scene) => scene.lookAt(place));
    // On a phone the minds are below the field.
    scrollTo({ top: 0, behavior: "smooth" });
  }

  /** Plays the latest round, and those that follow. */
  goLive() {
    this.playhead.seek(this.film.header.tick - this.film.header.round);
    this.playhead.play(true);
  }

  /** The field has changed. */
  redraw() {
    this.#stale = true;
    this.refresh();
  }

  /** Something has changed, though perhaps only the words around the field. */
  refresh() {
    if (this.#due || this.manual || !this.#parts.length) return;
    this.#due = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} elapsed seconds, for the camera @returns {boolean} whether the camera is still moving */
  draw(elapsed) {
    const last = this.#moment;
    const moment = momentOf(this.film, this.playhead.tick, this.view);
    const cut = !last || Math.abs(moment.seconds - last.seconds) * 10 > CUT;
    this.#moment = moment;
    if (!last) {
      // The panels take their room once they have words in them, and the field has to know what is left.
      for (const part of this.#parts) part.show(moment);
      this.scene.measure();
    }
    const moving = this.scene.draw(moment, cut ? Infinity : elapsed);
    for (const part of this.#parts) part.show(moment);
    document.body.dataset.tick = String(Math.floor(this.playhead.tick));
    return moving;
  }

  get moment() {
    return this.#moment;
  }

  /** @param {number} now */
  #frame(now) {
    const { playhead } = this;
    const elapsed = Math.min(LONGEST_FRAME, (now - (this.#lastFrame ?? now - 16)) / 1000);
    const before = playhead.tick;
    playhead.advance(elapsed);
    const ends = playhead.playing && playhead.atEnd;
    if (ends) playhead.playing = false;
    this.#due = false;
    if (this.#stale || playhead.tick !== before || !this.#moment) {
      this.#stale = false;
      if (this.draw(elapsed)) this.#stale = true;
    } else for (const part of this.#parts) part.show(this.#moment);
    if (ends && !this.dialog.element.open) showReport(this);
    const goesOn = this.#stale || playhead.running;
    this.#lastFrame = goesOn ? now : null;
    if (goesOn) this.refresh();
  }
}
