"""The speed and memory of the sim, in CPU time: whole battles, large armies, and awkward orders.

Given the Pythons of two installs, it compares their ticks instead: `sim.py OUR_PYTHON OTHER_PYTHON`.
"""

import json
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS
from arena_core.sim.groups import free_tile
from arena_core.sim.reveal import reveal

ARMY = ["stinger", "trooper", "lancer", "wasp", "mastodon", "flak-crawler", "mortar", "rocket-squad"]
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def whole_battle(name):
    """With cold caches; then its replay, which is `step` and the hashes alone."""
    engine = Engine(new_record("ai:balanced:normal", "ai:ironclad:normal", Settings(map=name)))
    played = timed(engine.play_out)
    replayed = timed(lambda: sum(1 for _ in Replay(engine.record).ticks()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE
    return (
        f"{name}, a commander battle of {engine.tick} ticks: {1000 * played / engine.tick:.2f} ms a tick, "
        f"{1000 * replayed / engine.tick:.2f} for step alone; peak memory {peak:.0f} MB"
    )


def mustered(name, count):
    """A battle at round 1 in which each side has this many more units, too tough to die."""
    with TemporaryDirectory() as folder:
        tough = Path(folder, "tough.toml")
        tough.write_text("\n".join(f"units.{kind}.hp = 1_000_000" for kind in ARMY))
        engine = Engine(new_record("seat", "seat", Settings(map=name, rules_file=tough)))
    engine.play_round()
    for side in engine.world.sides:
        for index in range(count):
            kind = engine.world.kinds[ARMY[index % len(ARMY)]]
            side.add_unit(kind, free_tile(side, kind.moves, side.board.start))
    reveal(engine.world)
    engine.play_round()
    return engine


def give(engine, colour, orders):
    engine.seats[colour].call("orders", {"orders": orders})


def clash(count):
    """Milliseconds a tick while two armies march at each other and fight. Nobody dies, so the size holds."""
    engine = mustered("riverlands", count)
    for colour in COLOURS:
        give(engine, colour, [{"attack_move": ["army"], "to": list(engine.world.map.enemy_start)}])
    start = engine.tick
    seconds = timed(lambda: [engine.play_round() for _ in range(12)])
    return 1000 * seconds / (engine.tick - start)


def large_armies():
    clash(40)  # so that both sizes find the routes worked out
    small, large = min(clash(40) for _ in range(3)), min(clash(400) for _ in range(2))
    return (
        f"80 units: {small:.2f} ms a tick; 800 units: {large:.2f}, which is {large / small:.1f} times as much"
    )


def scattered_orders():
    """With cold caches. Most tiles of this map are sea or islands, which cannot be reached."""
    engine, rng = mustered("archipelago", 50), Random(1)
    size = engine.world.map.width
    units = [unit.id for unit in engine.seats["blue"].view().units[-50:]]

    def play_round():
        give(
            engine,
            "blue",
            [{"move": [unit], "to": [rng.randrange(size), rng.randrange(size)]} for unit in units],
        )
        engine.play_round()

    slowest = max(timed(play_round) for _ in range(5))
    return f"archipelago, the slowest of 5 rounds with 50 orders to scattered tiles: {slowest:.2f} s"


def compare(ours, theirs):
    """The installs take turns, so that a busy machine slows both, and each keeps its best of three."""
    probe = Path(__file__).with_name("tick.py")
    runs = [
        [json.loads(subprocess.check_output([python, "-I", probe])) for python in (ours, theirs)]
        for _ in range(3)
    ]
    for job in runs[0][0]:
        one, other = (min(run[index][job] for run in runs) for index in (0, 1))
        print(f"{job}: {one:.3f} ms a tick against {other:.3f}, which is {one / other:.0%} of the time")


def measure():
    jobs = [(whole_battle, "riverlands"), (whole_battle, "archipelago"), (large_armies,), (scattered_orders,)]
    # A fresh process for each, so that none inherits another's caches or peak memory.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for job in jobs:
            print(pool.submit(*job).result(), flush=True)


if __name__ == "__main__":
    compare(*sys.argv[1:]) if sys.argv[1:] else measure()
