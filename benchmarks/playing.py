"""How soon a player's page shows the next frame after a round is ended against a commander.

    uv run python benchmarks/playing.py

A person takes over blue at three moments of a battle between commanders, and ends ten rounds from each.
The browser has no graphics card, so it draws the 2D picture, on the processor, at a laptop's 1366x768.
"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arena_core.battle.new import branch_record, new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.records.store import RecordFile
from arena_core.text import clock
from arena_server.http.host import Host
from arena_server.viewer.chromium import chromium

ENEMY = "ai:boom:normal"
MOMENTS = (300, 2400, 4200)  # ticks
ROUNDS = 10

# From the key until the round has come, and until its first frame is painted. The rest is then skipped.
END_ROUND = """async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const receive = game.receive;
    const arrival = new Promise((done) => {
        game.receive = (state) => {
            receive.call(game, state);
            if (state.reels.length) done(performance.now());
        };
    });
    const start = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { key: " ", code: "Space" }));
    const arrived = await arrival;
    await frame();
    const painted = performance.now();
    game.receive = receive;
    game.rounds.skip();
    await frame();
    await frame();
    return [arrived - start, painted - start, game.state.own.length];
}"""


def main():
    parent = play(new_record(ENEMY, ENEMY, Settings(max_seconds=600)))
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores; medians, and the worst in brackets")
    with TemporaryDirectory() as folder, Host() as host, chromium() as browser:
        for tick in MOMENTS:
            record = branch_record("human", ENEMY, Settings(), parent, tick)
            with RecordFile.create(record, Path(folder)) as file, host.hold(file) as battle:
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(battle.urls.play["blue"] + "?2d")
                page.locator('body[data-phase="open"]:not([data-drawing])').wait_for()
                began = time.process_time()
                arrived, painted, things = zip(
                    *(page.evaluate(END_ROUND) for _ in range(ROUNDS)), strict=True
                )
                server = 1000 * (time.process_time() - began) / ROUNDS
                page.close()
            print(
                f"from {clock(tick)}, {things[0]} things of its own: the server works {server:.0f} ms, "
                f"the round has come in {median(arrived):.0f} ({max(arrived):.0f}) ms, "
                f"and is painted in {median(painted):.0f} ({max(painted):.0f}) ms"
            )


if __name__ == "__main__":
    main()
