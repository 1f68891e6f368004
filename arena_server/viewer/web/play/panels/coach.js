/** @import { Game } from "../game.js" */
import { html } from "../../app/dom.js";

/** @param {Game} _game */
export function coach(_game) {
  return { element: html("div"), show() {} };
}
