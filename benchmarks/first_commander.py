"""Today's normal commanders against those of edition 1, under today's rules, on random maps.

The old commander is read from git's history. Optional arguments are the number of battles and the first seed.
"""

import importlib
import subprocess
import sys
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from arena_core.analysis.score import score_of
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import Workers
from arena_core.players.commander import PERSONALITIES

RELEASE, PACKAGE = "6fdccb1", "arena_core/players/commander"
# Its own name, and two classes that have been renamed since.
RENAMED = {
    "arena_core.players.commander": "first_edition",
    "import Player, Turn": "import Player, Decision as Turn",
    "Tile, Uplink": "Tile, UplinkView as Uplink",
}
PAIRS = list(product(PERSONALITIES, repeat=2))


def git(*arguments):
    checkout = Path(__file__).parents[1]
    return subprocess.run(
        ["git", "-C", checkout, *arguments], capture_output=True, check=True
    ).stdout.decode()


@contextmanager
def first_edition():
    """The old commander can be imported within this, by the workers too."""
    with TemporaryDirectory() as folder:
        package = Path(folder, "first_edition")
        package.mkdir()
        for name in git("ls-tree", "--name-only", f"{RELEASE}:{PACKAGE}").split():
            source = git("show", f"{RELEASE}:{PACKAGE}/{name}")
            for old, new in RENAMED.items():
                source = source.replace(old, new)
            (package / name).write_text(source, encoding="utf-8")
        sys.path.append(folder)
        yield


def old_commander(record, colour):
    _, personality, difficulty = record.seats[colour].player.split(":")
    commander = importlib.import_module("first_edition").Commander
    return commander(personality, difficulty, Random(f"{record.seed} {colour}"))


def points(seed):
    """Today's commander is blue."""
    new, old = PAIRS[seed % len(PAIRS)]
    record = new_record(f"ai:{new}:normal", f"ai:{old}:normal", Settings(map="random", seed=seed))
    Engine(record, {"red": old_commander(record, "red")}).play_out()
    return {"blue": 1, None: 0.5, "red": 0}[record.end.winner]


def main(battles=108, first_seed=1):
    with first_edition(), Workers() as workers:
        finished = workers.run(points, range(first_seed, first_seed + battles))
        score = score_of([future.result()] for _, future in finished)
    print(
        f"Today's normal scores {score.score:.1%} ({score.low:.1%} to {score.high:.1%}) against edition 1's: "
        f"{score.wins} won, {score.draws} drawn, {score.losses} lost."
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
