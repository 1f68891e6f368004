/** @import { Thing } from "../../types.js" */
/** @import { Game } from "../game.js" */
import { changes, fill, html } from "../../app/dom.js";
import { button, icon } from "../../app/icons.js";
import { showKeys } from "../keys.js";

/** The rules as a model reads them. @param {Game} game */
function showRules(game) {
  /** @param {string[][]} table */
  const tableOf = ([headings, ...rows]) =>
    html(
      "table",
      {},
      html("tr", {}, ...headings.map((heading) => html("th", {}, heading))),
      ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell)))),
    );
  const sections = Object.entries(game.setup.rulebook).flatMap(([heading, passage]) => [
    html("h3", {}, heading),
    ...passage.map((part) => (typeof part === "string" ? html("p", {}, part) : tableOf(part))),
  ]);
  game.dialog.open("Rules", html("div.rules", {}, ...sections));
}

/** @param {Game} game */
function askForRadio(game) {
  const { rounds, dialog, setup } = game;
  const line = /** @type {HTMLInputElement} */ (
    html("input", { maxlength: 120, value: rounds.radio, "aria-label": "Radio line" })
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    rounds.radio = line.value;
    dialog.element.close();
  };
  const about = `A line for the audience${setup.openRadio ? " and the enemy" : ""}. It is sent when you end this round.`;
  dialog.open(
    "Radio",
    html("form.asking", { onsubmit }, html("p", {}, about), line, html("button.main", {}, "Say it")),
  );
  line.focus();
}

/** @param {Game} game */
function askToResign(game) {
  const onclick = async () => {
    game.dialog.element.close();
    if (await game.give({ resign: true })) game.rounds.end();
  };
  game.dialog.open(
    "Resign",
    html(
      "div.asking",
      {},
      html("p", {}, "This ends the battle as a loss."),
      html("button.main", { type: "button", onclick }, "Give up the battle"),
    ),
  );
}

/** The buttons along the top of the field: quick selections, the camera, and help. @param {Game} game */
export function toolbar(game) {
  const { selection } = game;
  const groups = html("div.choice");
  const changed = changes();
  const tools = html(
    "div.choice",
    {},
    button("home", "Look at your base (C)", () => game.goHome()),
    button("overview", "The whole map (O)", () => game.scene.overview()),
    button("back", "See the last round again (V)", () => game.rounds.replay()),
    button("speak", "Say something on the radio", () => askForRadio(game)),
    button("book", "The rules", () => showRules(game), "Rules"),
    button("keys", "The controls (?)", () => showKeys(game), "Controls"),
    button("flag", "Resign", () => askToResign(game)),
  );
  /** @type {[label: string, key: string, members: () => Thing[]][]} */
  const shortcuts = [
    ["Army", "F", () => selection.army()],
    ["Idle harvesters", "I", () => selection.idle()],
  ];
  for (const digit of "123456789") shortcuts.push(["", digit, () => selection.group(digit)]);
  return {
    element: html("div.view-buttons", {}, groups, tools),
    show() {
      if (!changed(game.state.stamp, selection.groups, game.rounds.playing)) return;
      const buttons = shortcuts.flatMap(([label, key, members]) => {
        const { length } = members();
        const about = `Select ${label ? label.toLowerCase() : `group ${key}`}`;
        const attributes = {
          type: "button",
          title: `${about}; again, to look at it`,
          "aria-label": about,
          onclick: () => selection.recall(members()),
        };
        return length
          ? html(
              "button",
              attributes,
              html("kbd", {}, key),
              key === "F" && icon("army"),
              `${label} ×${length}`,
            )
          : [];
      });
      fill(groups, ...buttons).style.visibility = buttons.length ? "" : "hidden";
    },
  };
}
