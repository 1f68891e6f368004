"""CPU milliseconds a tick in whichever install runs this, as JSON. `sim.py` compares two with it."""

import json
import time
from importlib.util import find_spec
from pathlib import Path

STORED = Path(__file__).parents[1] / "tests/released/format-1/2026-12-25-claude-vs-boom-normal-43.json"
SEATS = ("ai:balanced:normal", "ai:ironclad:normal")

if find_spec("arena_core.battle"):
    from arena_core.battle.engine import Engine
    from arena_core.battle.new import new_record
    from arena_core.battle.settings import Settings
    from arena_core.records.replay import Replay
    from arena_core.records.store import read_record

    battle = Engine(new_record(*SEATS, Settings(map="riverlands", seed=1)))
else:  # The layout of edition 1.
    from arena_core.match.match import Match
    from arena_core.match.replay import Replay
    from arena_core.match.setup import Setup, new_record
    from arena_core.match.store import read_record

    battle = Match(new_record(Setup(*SEATS, "riverlands", seed=1)))

record = read_record(STORED)
start = time.process_time()
while not battle.over and battle.tick < 3000:
    battle.play_round()
played = time.process_time()
ticks = sum(1 for _ in Replay(record).ticks())
figures = {
    "five minutes between commanders": 1000 * (played - start) / battle.tick,
    "the replay of one stored battle": 1000 * (time.process_time() - played) / ticks,
}
print(json.dumps(figures))
