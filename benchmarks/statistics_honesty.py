"""Check the rating intervals and the sequential test against made-up results whose truth is known.

    uv run python benchmarks/statistics_honesty.py

Exits with 1 if an interval's coverage or an error rate is not as stated.
"""

import math
import random
import sys
from collections import Counter
from pathlib import Path
from statistics import NormalDist, fmean

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from arena_core.analysis.sequential import ERROR, MARGIN, decide
from support.chance import mirror_pair, rating_coverage, score_coverage, verdicts

INTERVALS = 3000
SERIES = 10_000
MOST_PAIRS = 120
TWINS = {
    "alike": 0.5,
    "draws": 0.1,
}  # half of all pairs go the same way twice, and a tenth of battles are drawn

FIELDS = {
    "2 players, 3 pairs": {"players": 2, "pairs": 3, "spread": 600},
    "2 players, 3 pairs, up to 1200 apart": {"players": 2, "pairs": 3, "spread": 1200},
    "2 players, 18 pairs": {"players": 2, "pairs": 18, "spread": 600},
    "5 players, 3 pairs a meeting": {"players": 5, "pairs": 3, "spread": 600},
    "5 players, 6 pairs, twins alike": {"players": 5, "pairs": 6, "spread": 600, **TWINS},
    "5 players, 18 pairs, twins identical": {"players": 5, "pairs": 18, "spread": 600, "alike": 1},
    "gauntlet of 4, 6 pairs": {"players": 4, "pairs": 6, "spread": 600, "gauntlet": True},
    "10 players, 1 pair, no anchor": {"players": 10, "pairs": 1, "spread": 600, "anchored": False},
    "400 players, 1,000 pairs at random": {
        "players": 400,
        "pairs": 1,
        "spread": 600,
        "anchored": False,
        "sparse": 1000,
    },
}


def coverage() -> bool:
    print("Share of 95% intervals that hold the truth (wanted: 92 to 98%)")
    shares = {
        f"ratings: {name}": rating_coverage(INTERVALS // (field["players"] - 1), **field)
        for name, field in FIELDS.items()
    }
    for pairs in 3, 6, 18, 60:
        shares[f"series score: {pairs} pairs, twins alike"] = score_coverage(INTERVALS, pairs, **TWINS)
    for name, share in shares.items():
        print(f"  {name:<50}{share:.1%}")
    lone = rating_coverage(INTERVALS, pairs=1, players=2, spread=600)
    print(f"  {'ratings: a single pair (wanted: 92% or more)':<50}{lone:.1%}")
    return lone >= 0.92 and all(0.92 <= share <= 0.98 for share in shares.values())


def fixed_battles() -> int:
    """The size of a series, fixed beforehand, with the same error rates for independent battles."""
    quantile = NormalDist().inv_cdf
    spread = quantile(1 - ERROR / 2) * 0.5 + quantile(1 - ERROR) * math.sqrt(0.25 - MARGIN**2)
    return 2 * math.ceil((spread / MARGIN) ** 2 / 2)


def lopsided_maps() -> float:
    """How often players who are equal over six maps, each far ahead on three, are told apart."""
    rng = random.Random(1)
    found = (
        decide(sum(mirror_pair(rng, 0.85 if pair % 6 < 3 else 0.15)) / 2 for pair in range(MOST_PAIRS))
        for _ in range(SERIES)
    )
    return sum(decided is not None and decided[0] != "even" for decided in found) / SERIES


def sequential() -> bool:
    fixed = fixed_battles()
    print(f"\n--until-decided, at most {MOST_PAIRS} pairs, against a fixed series of {fixed} battles")
    print("  true score   twins          a      b   even   none  battles  saved")
    errors = []
    for twins, luck in ("independent", {}), ("identical", {"alike": 1}):
        for chance in 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9, 1.0:
            results = list(verdicts(SERIES, chance, MOST_PAIRS, **luck))
            said = Counter(verdict for verdict, _ in results)
            battles = fmean(battles for _, battles in results)
            shares = "".join(f"{said[verdict] / SERIES:>7.1%}" for verdict in ("a", "b", "even", None))
            saved = "" if luck else f"{1 - battles / fixed:>7.0%}"
            print(f"  {chance:<13.0%}{twins:<11}{shares}{battles:>7.0f}{saved}")
            wrong = said["b"] + said["a"] * (chance == 0.5) + said["even"] * (chance >= 0.5 + MARGIN)
            errors.append(wrong / SERIES)
    errors.append(lopsided_maps())
    print(f"  Equal players who each own three maps are told apart {errors[-1]:.1%} of the time.")
    print(f"  Worst error rate: {max(errors):.1%} (stated: at most {ERROR:.0%})")
    return max(errors) <= ERROR


if __name__ == "__main__":
    sys.exit(not all([coverage(), sequential()]))
