"""What does a bench's money buy?

    python benchmarks/bench_budget.py [--max-cost DOLLARS] [--every ROUNDS] [--out DIR]

No language model plays. A fake provider answers as gpt-6-sol with cadet's orders, and bills 1,000 output
tokens a turn and a cached prefix at that model's listed prices. In a battle it waits, so as to have a turn
every other round; in a drill it answers every round. Exits with 1 unless the money buys the drills and
12 battles, and is not overspent.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Spend
from llm_tools_battledrones.cadet.handbook import read_briefing
from llm_tools_battledrones.cadet.situation import read_observation
from llm_tools_battledrones.cadet.turn import play

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.provider import Provider, Reply, Request

MODEL = "gpt-6-sol"
OUTPUT = 1000  # tokens
BATTLES = 12


def answer(every: int, request: Request) -> Reply:
    seen = request.observations[-1]
    now, handbook = read_observation(seen), read_briefing(f"{request.system}\n{seen}")
    assert now
    assert handbook
    arguments = play(handbook, now)
    # It counts its turns in its notes, and waits longer after being woken early.
    turns = 1 + sum(map(int, re.findall(r"Turns: (\d+)", now.notes)))
    arguments["notes"] += f"\nTurns: {turns}"
    rounds = min(every * turns - now.round, 2 * every)
    if rounds < 2 or not now.round or "This is a drill" in request.system:
        return Reply([("end_round", arguments)], output=OUTPUT)
    return Reply([("wait", arguments | {"rounds": rounds})], output=OUTPUT)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--max-cost", type=float, default=10)
    parser.add_argument("--every", type=int, default=2, help="rounds from one turn to the next")
    parser.add_argument("--out", type=Path, help="an empty folder to keep the records in")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Provider(partial(answer, given.every), False) as provider:
        flags = [f"--max-cost={given.max_cost}", f"--out={given.out or scratch}", "--no-review", "--json"]
        done = subprocess.run(
            [sys.executable, "-P", "-m", "llm", "battledrones", "bench", MODEL, *flags],
            env=os.environ | provider.install(Path(scratch, "llm")),
            stdout=subprocess.PIPE,
            check=False,
        )
        if done.returncode:
            return 1
        [card] = json.loads(done.stdout)
        records = [json.loads(Path(battle["record"]).read_bytes()) for battle in card["battles"]]
    billed = sum(Prices().cost(MODEL, Spend(**tokens._asdict())) or 0 for _, tokens in provider.billed)
    turns = sum(entry["side"] == "blue" for record in records for entry in record["log"])
    rounds = sum(record["tick"] // record["round"] + 1 for record in records)
    print(
        f"${given.max_cost:g} bought {len(records)} battles and {'the' if card['drills'] else 'no'} drills."
    )
    print(f"The provider billed ${billed:.2f} for {provider.count:,} requests.")
    print(f"The card counts ${card['cost']:.2f} and {card['turns']:,} turns.")
    print(f"The battles had {turns:,} turns in {rounds:,} rounds.")
    return 0 if card["drills"] and len(records) >= BATTLES and billed <= given.max_cost else 1


if __name__ == "__main__":
    sys.exit(main())
