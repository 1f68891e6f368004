// Searches, filters, sorts and pages the cards on the list of battles and on a site. The address holds the choices.
// Not a module: on the list it shares a page with one, and a browser may take only one import map.
{
  const PER_PAGE = 48;
  /** @typedef {{players: string[], winner: string | null, result: string, map: string, created: string, tick: number, cost: number | null, words: string}} Facts */
  /** @type {Record<string, (a: Facts, b: Facts) => number>} */
  const ORDERS = {
    "": (a, b) => b.created.localeCompare(a.created),
    oldest: (a, b) => a.created.localeCompare(b.created),
    longest: (a, b) => b.tick - a.tick,
    shortest: (a, b) => a.tick - b.tick,
    costliest: (a, b) => (b.cost ?? -1) - (a.cost ?? -1),
  };

  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = document) =>
    /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("#filters [name]"));
  const shelves = all(".battles").map((grid) => ({
    grid,
    cards: all(".battle", grid).map((card) => ({
      card,
      facts: /** @type {Facts} */ (JSON.parse(card.dataset.facts ?? "")),
    })),
  }));

  /** @param {Facts} facts @param {Record<string, string>} wanted */
  const matches = (facts, { q, player, map, result }) => {
    const own = facts.winner && facts.players.includes(player);
    const won = facts.winner === player;
    const lost = facts.players.every((name) => name === player) || !won;
    return (
      (!player || facts.players.includes(player)) &&
      (!map || facts.map === map) &&
      (!result ||
        facts.result === result ||
        (own && ((result === "won" && won) || (result === "lost" && lost)))) &&
      q
        .toLowerCase()
        .split(/\s+/)
        .every((word) => facts.words.includes(word))
    );
  };

  /** @param {number} page */
  const show = (page) => {
    const chosen = Object.fromEntries(controls.map((control) => [control.name, control]));
    const [ofPlayer] = all("#of-player");
    ofPlayer.toggleAttribute("disabled", !chosen.player.value);
    if (!chosen.player.value && ["won", "lost"].includes(chosen.result.value)) chosen.result.value = "";
    const wanted = Object.fromEntries(controls.map((control) => [control.name, control.value]));
    const address = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
    const found = shelves.map(({ cards }) =>
      cards
        .filter(({ facts }) => matches(facts, wanted))
        .sort((a, b) => ORDERS[wanted.sort](a.facts, b.facts)),
    );
    const pages = Math.max(1, Math.ceil(found[0].length / PER_PAGE));
    const current = Math.min(Math.max(1, page), pages);
    for (const [index, { grid, cards }] of shelves.entries()) {
      const first = index ? 0 : (current - 1) * PER_PAGE;
      grid.replaceChildren(...found[index].slice(first, first + PER_PAGE).map(({ card }) => card));
      all(".matches")[index].textContent =
        found[index].length === cards.length ? "" : `${found[index].length || "None"} of ${cards.length}`;
    }
    all("#clear")[0].hidden = !address.size;
    all(".pages")[0].hidden = pages === 1;
    all(".pages span")[0].textContent = `Page ${current} of ${pages}`;
    for (const [index, button] of all(".pages button").entries()) {
      const target = current + (index ? 1 : -1);
      button.toggleAttribute("disabled", target < 1 || target > pages);
      button.onclick = () => {
        show(target);
        all("#filters")[0].scrollIntoView();
      };
    }
    if (current > 1) address.set("page", String(current));
    history.replaceState(
      null,
      "",
      `${location.pathname}${address.size ? `?${address}` : ""}${location.hash}`,
    );
  };

  const given = new URLSearchParams(location.search);
  for (const control of controls) {
    control.value = given.get(control.name) ?? "";
    control.value ||= ""; // A choice that is not on offer would leave a menu blank.
    control.addEventListener("input", () => show(1));
  }
  all("#clear")[0].onclick = () => {
    for (const control of controls) control.value = "";
    show(1);
  };
  all("#filters")[0].hidden = false;
  // A link that the page has yet to open stays in the address until it has been read.
  if (!given.has("link")) show(Number.parseInt(given.get("page") ?? "", 10) || 1);
}
