/** @import { Thing } from "../../types.js" */
/** @import { Command } from "../commands.js" */
/** @import { Game } from "../game.js" */
/** @import { Own } from "../protocol.js" */
import { changes, fill, html } from "../../app/dom.js";
import { icon } from "../../app/icons.js";
import { capitalised, TICKS_PER_SECOND, title, whole } from "../../words.js";
import { COMMANDS, idsFor, issue, produces } from "../commands.js";
import { portrait } from "../portraits.js";
import { kindTip, roleOf } from "../tips.js";
import { tally, withoutIds } from "../wording.js";
import { cancel } from "./build-menu.js";

/** @param {number} health */
function healthBar(health) {
  const bar = html("i");
  bar.style.width = `${health * 100}%`;
  return html("div.vital", {}, bar);
}

/** @param {Game} game @param {Own} own */
function queueOf(game, { id, queue, readyIn, repeats }) {
  if (!queue.length && repeats.length)
    return html("p.quiet", {}, `On repeat, as scrap allows: ${repeats.map(title).join(", ")}.`);
  if (!queue.length)
    return html("p.quiet", {}, "Its queue is empty. Pick a unit from the menu on the right.");
  const chips = queue.map((name) =>
    html(
      "button.queued",
      {
        type: "button",
        title: `Cancel ${title(name)}`,
        "aria-label": `Cancel ${title(name)}`,
        onclick: () => cancel(game, name, { producer: id }),
      },
      portrait(game.kind(name), game.side),
    ),
  );
  const next = readyIn !== null && html("span.quiet", {}, `${Math.ceil(readyIn / TICKS_PER_SECOND)} s`);
  return html("div.queue", {}, ...chips, next);
}

/** @param {Game} game @param {Thing} thing */
function aboutOne(game, thing) {
  const { kind, side, health, rank } = thing;
  const own = side === game.side ? game.own.get(thing.id) : undefined;
  const riders = tally(own?.cargo.flatMap((id) => game.own.get(id)?.kind ?? []) ?? []);
  const states = [
    own?.doing && capitalised(withoutIds(own.doing)),
    thing.stunned && "Stunned",
    thing.remembered && "As last seen",
    riders.length > 0 && `Carries ${riders.map(([name, count]) => `${count} ${title(name)}`).join(", ")}`,
  ].filter(Boolean);
  const figures = `${whole(health * kind.hp)} / ${whole(kind.hp)} · ${kind.armour}`;
  return [
    game.tooltip.attach(html("div.face", {}, portrait(kind, side)), () => kindTip(game, kind)),
    html(
      `div.about${own ? "" : side ? ".red" : ".blue"}`,
      {},
      html(
        "h3",
        {},
        `${side === game.side ? "" : "Enemy "}${title(kind.name)} ${"★".repeat(rank)}`,
        html("small", {}, figures),
      ),
      healthBar(health),
      own && produces(own, game)
        ? queueOf(game, own)
        : html("p", {}, [...states, roleOf(game, kind)].filter(Boolean).join(". ")),
    ),
  ];
}

/** A chip for each kind: a click keeps only that kind, and a Shift-click drops it. @param {Game} game @param {Thing[]} things */
function aboutMany(game, things) {
  const chips = tally(things.map((thing) => thing.kind.name)).map(([name, count]) => {
    const alike = things.filter((thing) => thing.kind.name === name);
    /** @param {MouseEvent} event */
    const onclick = (event) => (event.shiftKey ? game.selection.toggle(alike) : game.selection.set(alike));
    const chip = html(
      "button.tile",
      { type: "button", "aria-label": `Select only ${title(name)}`, onclick },
      portrait(game.kind(name), game.side),
      html("span", {}, title(name)),
      html("i.count", {}, count),
      healthBar(alike.reduce((sum, thing) => sum + thing.health, 0) / count),
    );
    return game.tooltip.attach(chip, () => kindTip(game, game.kind(name)));
  });
  return [html("div.chips", {}, ...chips)];
}

/** @param {Game} game @param {Command} command */
function commandButton(game, command) {
  const { label, key, help } = command;
  const button = html(
    "button.command",
    { type: "button", "aria-label": label, onclick: () => issue(command, game) },
    icon(command.icon),
    html("span", {}, label),
    html("kbd", {}, key.toUpperCase()),
  );
  return game.tooltip.attach(button, () => [
    html("h3", {}, label, html("span", {}, key.toUpperCase())),
    html("p", {}, help),
  ]);
}

/** The kind that attack-move and hold orders shoot first. @param {Game} game */
function preference(game) {
  const list = /** @type {HTMLSelectElement} */ (
    html(
      "select",
      {
        onchange() {
          game.prefer = list.value;
          list.blur();
        },
      },
      html("option", { value: "" }, "Whatever"),
      ...[...game.kinds.keys()].sort().map((name) => html("option", { value: name }, title(name))),
    )
  );
  return html(
    "label.prefer",
    { title: "For the attack and hold orders that you give from now on" },
    "Shoot first",
    list,
  );
}

/** The strip under the field: what is selected, and the orders that it can take. @param {Game} game */
export function commandCard(game) {
  const { selection } = game;
  const about = html("div.selected");
  const buttons = COMMANDS.map((command) => commandButton(game, command));
  const prefer = preference(game);
  const changed = changes();
  return {
    element: html(
      "section.card",
      { "aria-label": "Selection" },
      about,
      html("div.commands", {}, ...buttons, prefer),
    ),
    show() {
      if (!changed(selection.keys, game.state.stamp, game.aim, game.rounds.playing)) return;
      const { things } = selection;
      if (things.length)
        fill(about, ...(things.length > 1 ? aboutMany(game, things) : aboutOne(game, things[0])));
      else
        fill(
          about,
          html(
            "p.quiet",
            {},
            "Click one of your units or buildings, or drag a box round several. Then right-click to send them.",
          ),
        );
      for (const [index, command] of COMMANDS.entries()) {
        buttons[index].hidden = !idsFor(command, game).length;
        buttons[index].ariaPressed = String(game.aim?.name === command.verb);
      }
      prefer.hidden = buttons[0].hidden || !game.setup.orders.attack_move.includes("prefer");
      game.tooltip.update();
    },
  };
}
