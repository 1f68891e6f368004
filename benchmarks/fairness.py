"""The long proof of symmetry, fog and replay: random orders on every map, plain and under each mutator.

Takes a few minutes. An optional argument is the first seed.
"""

import sys
import tempfile
from itertools import product
from pathlib import Path

from arena_core.maps.load import MAP_NAMES
from arena_core.rules.mutators import MUTATORS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.fairness import check_fog, check_symmetry, rich_settings


def main(first_seed):
    battles = list(product([*MAP_NAMES, "random"], [(), *((name,) for name in MUTATORS)]))
    commands = hidden = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed, (name, mutators) in enumerate(battles, first_seed):
            print(f"{name} {','.join(mutators) or 'plain'}, seed {seed}", file=sys.stderr)
            settings = rich_settings(Path(folder), name, mutators, seed)
            commands += sum(len(given) for _, _, given in check_symmetry(settings).turns)
            hidden += check_fog(settings)
    print(f"{len(battles)} battles ({commands} commands) swap colours exactly and replay plain and mirrored.")
    print(f"In {hidden} rounds of twin battles that differed in the fog, blue was told the same bytes.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
