// The entry of a player's page.
/** @import { State } from "./protocol.js" */
import { fill, find, html } from "../app/dom.js";
import { Connection } from "./connection.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";

async function start() {
  const root = find("#game");
  const connection = new Connection();
  try {
    const game = new Game(await connection.call("state", {}), connection);
    await game.open(root, new URLSearchParams(location.search).has("2d"));
    listenToKeys(game);
    // The tests and the benchmark find things on the field through this.
    Object.assign(window, { game });
    for (;;) {
      // After a break, the server is asked to answer at once, so that the page can say that it is back.
      const stamp = () => (connection.trouble ? "" : game.state.stamp);
      /** @type {State} */
      const state = await connection.call("state", {
        toJSON: () => ({ reel: game.film.reels, stamp: stamp() }),
      });
      if (state.reload) return location.reload();
      game.receive(state);
      if (state.end) return;
    }
  } catch (error) {
    fill(root, html("p.splash", { role: "alert" }, error instanceof Error ? error.message : String(error)));
    throw error;
  }
}

await start();
