/** @import { Game } from "../game.js" */
/** @import { Step } from "../steps.js" */
import { html, write } from "../../app/dom.js";
import { battleAddress, lesson } from "../lessons.js";
import { recall, remember } from "../memory.js";
import { battleSteps, LESSON_STEPS } from "../steps.js";

/** The steps of a lesson, or tips for a first battle, one at a time. Each goes once it has been followed. @param {Game} game */
export function coach(game) {
  const [heading, text] = [html("h4"), html("p")];
  let wanted = Boolean(lesson) || (!game.setup.drill && !recall("tips seen"));
  /** @type {Step[] | null} */
  let steps = null;
  const place = `step ${location.pathname}`;
  // A reload keeps the step, unless nothing has been done yet, as in a lesson that is tried again.
  let at = game.state.round > 1 ? Number(recall(place, "sessionStorage")) : 0;
  remember(place, at, "sessionStorage");
  /** @type {Element | null} */
  let marked = null;
  const dismiss = () => {
    wanted = false;
    remember("tips seen", true);
    game.refresh();
  };
  const hide = lesson
    ? html("a", { href: battleAddress() }, "Skip to the battle")
    : html("button", { type: "button", onclick: dismiss }, "Hide tips");
  const element = html("section.coach", { "aria-live": "polite" }, html("header", {}, heading, hide), text);
  return {
    element,
    show() {
      const active = wanted && game.state.round > 0 && !game.state.end;
      if (active) steps ??= lesson ? LESSON_STEPS[lesson - 1] : battleSteps(game);
      while (active && steps?.[at]?.done(game)) remember(place, ++at, "sessionStorage");
      if (active && !steps?.[at]) dismiss();
      const step = active ? steps?.[at] : undefined;
      const control = step?.marks ? document.querySelector(step.marks) : null;
      if (control !== marked) marked?.classList.remove("coached");
      control?.classList.add("coached");
      marked = control;
      element.hidden = !step;
      write(heading, `${lesson ? "Step" : "Tip"} ${at + 1} of ${steps?.length}`);
      write(text, step?.text ?? "");
    },
  };
}
