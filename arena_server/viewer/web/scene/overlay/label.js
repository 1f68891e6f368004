import { distance } from "../maths.js";
import { css, DARK } from "../palette.js";

/** @import { Point } from "../../types.js" */
/** @import { Pen } from "../canvas.js" */
/** @import { Colour } from "../palette.js" */

const HEIGHT = 17;
const LONGEST = 36;
const FONT = "600 11px Inter, system-ui, sans-serif";

/** Captions over the battlefield, painted last so that nothing hides them. One that would cover an earlier one moves up, and then gives way. */
export class Labels {
  /** @type {(Point & {width: number, text: string, colour: Colour, alpha: number})[]} */
  #taken = [];

  /**
   * @param {Pen} pen
   * @param {{width: number, height: number}} stage
   */
  constructor(pen, stage) {
    this.pen = pen;
    this.stage = stage;
  }

  /** @type {(words: string, at: Point, colour: Colour) => void} */
  write(words, at, colour) {
    const { pen, stage } = this;
    if (!words || at.x < 0 || at.y < 0 || at.x > stage.width || at.y > stage.height) return;
    const text = words.length > LONGEST ? `${words.slice(0, LONGEST - 1)}…` : words;
    pen.font = FONT;
    const width = pen.measureText(text).width + 12;
    const x = Math.max(width / 2 + 2, Math.min(at.x, stage.width - width / 2 - 2));
    if (this.#taken.some((other) => other.text === text && distance(other, at) < width)) return;
    const y = [at.y, at.y - HEIGHT - 2].find((row) =>
      this.#taken.every(
        (other) => Math.abs(other.y - row) > HEIGHT || Math.abs(other.x - x) > (other.width + width) / 2,
      ),
    );
    if (y === undefined) return;
    this.#taken.push({ x, y, width, text, colour, alpha: pen.globalAlpha });
  }

  paint() {
    const { pen } = this;
    Object.assign(pen, { font: FONT, textAlign: "center", textBaseline: "middle" });
    for (const { x, y, width, text, colour, alpha } of this.#taken) {
      pen.fillStyle = css(DARK, 0.85 * alpha);
      pen.beginPath();
      pen.roundRect(x - width / 2, y - HEIGHT / 2, width, HEIGHT, 4);
      pen.fill();
      pen.fillStyle = css(colour, alpha);
      pen.fillText(text, x, y + 0.5);
    }
  }
}
