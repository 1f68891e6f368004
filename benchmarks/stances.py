"""What units do by themselves: how a standing army fares against its attack-moving mirror, and a lure.

Optional arguments are the first seed, and TOML to lay over the rules, such as `revision=1`.
"""

import sys
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.stances import MIXES, lure, stand

FIGHTS = 20  # for each mix and stance


def main(first_seed="1000", rules=""):
    scores = {}
    print(f"{'army':40}  idle  hold")
    for number, mix in enumerate(MIXES):
        seeds = [int(first_seed) + number * FIGHTS + fight for fight in range(FIGHTS)]
        scores[mix] = [mean(stand(mix, stance, seed, rules) for seed in seeds) for stance in ("idle", "hold")]
        print(f"{' '.join(mix):40}", *(f"{score:5.0%}" for score in scores[mix]), flush=True)
    print(f"{'all':40}", *(f"{mean(column):5.0%}" for column in zip(*scores.values(), strict=True)))
    farthest = max(lure(kind, 8, rules) for kind in ("stinger", "mastodon", "trooper"))
    print(f"An attack-moving army is led at most {farthest:.1f} tiles off its road.")


if __name__ == "__main__":
    main(*sys.argv[1:])
