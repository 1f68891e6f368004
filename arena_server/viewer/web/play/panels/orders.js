/** @import { Game } from "../game.js" */
/** @import { DraftLine } from "../protocol.js" */
import { changes, fill, html } from "../../app/dom.js";
import { button } from "../../app/icons.js";
import { capitalised } from "../../words.js";
import { subjectOf, VERBS, verbOf, withoutIds } from "../wording.js";

/** Orders that are the same, one after another, share a line. @param {DraftLine[]} lines */
function runsOf(lines) {
  /** @type {DraftLine[][]} */
  const runs = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && run[0].ok === line.ok && JSON.stringify(run[0].order) === JSON.stringify(line.order))
      run.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** What the arena said of an order beyond that it will be done. @param {DraftLine} line */
function remarkOf({ ok, message, order }) {
  if (!ok) return message;
  const remark =
    order.build || order.calldown
      ? message.match(/(?:\(|ready at|lands on|saving).*/)
      : message.match(/saving.*|(?<=; ).*|\(.*/);
  return remark && capitalised(withoutIds(remark[0]));
}

/** This round's orders, each of which can be taken back. @param {Game} game */
export function orderList(game) {
  const list = html("ol.orders");
  const undo = button("undo", "Take back the last order (Z)", () => game.undo(), "Undo");
  const changed = changes();
  /** @param {string | null} name */
  const point = (name) => {
    game.pointed = name;
    game.redraw();
  };
  /** @param {DraftLine[]} run */
  const row = (run) => {
    const line = run[run.length - 1];
    const verb = VERBS[verbOf(line.order)] ?? verbOf(line.order);
    const subject = subjectOf(game, line.order) + (run.length > 1 ? ` ×${run.length}` : "");
    return html(
      line.ok ? "li" : "li.refused",
      { onpointerenter: () => point(line.name), onpointerleave: () => point(null) },
      html("p", {}, html("b", {}, verb), ` ${subject}`, html("small", {}, remarkOf(line))),
      game.rounds.open && button("close", `Take back ${verb} ${subject}`, () => game.takeBack(line.name)),
    );
  };
  return {
    element: html("section.draft", {}, html("header", {}, html("h4", {}, "Orders"), undo), list),
    show() {
      const { orders, stamp, end } = game.state;
      if (!changed(stamp, game.rounds.open)) return;
      undo.hidden = !orders.length || !game.rounds.open;
      const none = html("li.quiet", {}, "None yet this round. Units go on with their last orders.");
      fill(list, ...(end ? [] : orders.length ? runsOf(orders).map(row) : [none]));
      list.scrollTop = list.scrollHeight;
    },
  };
}
