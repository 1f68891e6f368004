"""What a new battle, a copy and Gymnasium cost beside a round of play, and whether episodes leak memory.

    uv run python benchmarks/python.py

All times are CPU time, on a map that has been seen. A round is one `end_round` of a seat that mines and
builds a home guard against `ai:balanced:normal` on Riverlands, averaged over whole battles.
"""

import gc
import json
import resource
import sys
from collections import defaultdict
from statistics import mean
from time import process_time

import gymnasium

from arena_core import Battle

OPPONENT = "ai:balanced:normal"
SEEDS = range(1, 5)
COPY_EVERY = 5  # rounds
EPISODES = 1000
ARGUMENTS = {"orders": [{"produce": "harvester"}, {"produce": "trooper", "count": 2}], "notes": "Hold."}


def speed():
    times = defaultdict(list)

    def timed(name, function, *arguments, **keywords):
        began = process_time()
        result = function(*arguments, **keywords)
        times[name].append(1000 * (process_time() - began))
        return result

    env, action = gymnasium.make("arena_core.envs:BattleDrones-v1", opponent=OPPONENT), json.dumps(ARGUMENTS)
    for seed in SEEDS:
        unmeasured = Battle(red=OPPONENT, seed=seed)  # It works out the map's routes for both of the others.
        while not unmeasured.over:
            unmeasured.seat("blue").end_round(**ARGUMENTS)
        battle = timed("a new battle", Battle, red=OPPONENT, seed=seed)
        env.reset(seed=seed)
        while not battle.over:
            # The same round twice, in turn first and second, so that a busy machine slows both alike.
            both = [
                lambda battle=battle: timed("a round", battle.seat("blue").end_round, **ARGUMENTS),
                lambda: timed("a round through Gymnasium", env.step, action),
            ]
            for play in both[:: 1 if battle.round % 2 else -1]:
                play()
            if battle.round % COPY_EVERY == 0:
                timed("a copy", battle.copy)
    for name, taken in times.items():
        print(
            f"{name}: {mean(taken):.2f} ms, {mean(taken) / mean(times['a round']):.2f} rounds ({len(taken)})"
        )


def memory():
    env = gymnasium.make("arena_core.envs:BattleDrones-v1", opponent="ai:any:100", max_time="0:20")
    for episode in range(1, EPISODES + 1):
        env.reset(seed=episode)
        while not env.step(json.dumps(ARGUMENTS))[2]:
            pass
        if episode in (100, 500, EPISODES):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
                2**20 if sys.platform == "darwin" else 1024
            )
            gc.collect()
            print(f"after {episode} episodes: {peak:.1f} MB at the peak, {len(gc.get_objects())} objects")


if __name__ == "__main__":
    memory()
    speed()
