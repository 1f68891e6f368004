"""Made-up results between players of known strength, for checking the statistics against the truth."""

import random
from itertools import combinations

from arena_core.analysis.bradley_terry import Pair, fit_ratings
from arena_core.analysis.score import score_of
from arena_core.analysis.sequential import decide


def expected(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def mirror_pair(rng, chance, alike=0.0, draws=0.0):
    """Two results. In the share `alike` of pairs the map decides, and both battles go the same way."""

    def battle():
        drawn = min(draws, 2 * chance, 2 * (1 - chance))
        luck = rng.random()
        return 0.5 if luck < drawn else float(luck < chance + drawn / 2)

    first = battle()
    return [first, first if rng.random() < alike else battle()]


def sparse_meetings(rng, players, meetings):
    """Random opponents. The first meetings link each player to an earlier one."""
    linking = [(rng.randrange(player), player) for player in range(1, players)]
    return linking + [tuple(sorted(rng.sample(range(players), 2))) for _ in range(meetings - len(linking))]


def rating_coverage(trials, pairs, players, spread, gauntlet=False, anchored=True, sparse=0, **luck):
    """The share of 95% intervals that hold the true rating. True ratings are uniform over `spread` Elo.

    All meet all, or the first meets all in a `gauntlet`, or there are `sparse` meetings at random.
    """
    rng = random.Random(1)
    meetings = (
        [(0, other) for other in range(1, players)] if gauntlet else list(combinations(range(players), 2))
    )
    if sparse:
        meetings = sparse_meetings(rng, players, sparse)
    held = []
    for _ in range(trials):
        truth = [rng.uniform(0, spread) for _ in range(players)]
        played = [
            Pair(a, b, sum(mirror_pair(rng, expected(truth[a] - truth[b]), **luck)), 2)
            for a, b in meetings
            for _ in range(pairs)
        ]
        anchor = players - 1 if anchored else None
        zero = truth[-1] if anchored else sum(truth) / players
        fitted = fit_ratings(played, players, anchor)
        held += [fit.low <= truth[n] - zero <= fit.high for n, fit in enumerate(fitted) if n != anchor]
    return sum(held) / len(held)


def score_coverage(trials, pairs, **luck):
    """The same for a series' score. True scores are uniform from 5% to 95%."""
    rng = random.Random(1)
    held = 0
    for _ in range(trials):
        chance = rng.uniform(0.05, 0.95)
        score = score_of(mirror_pair(rng, chance, **luck) for _ in range(pairs))
        held += score.low <= chance <= score.high
    return held / trials


def verdicts(trials, chance, most_pairs, **luck):
    """The verdict (or None) and the battles played, for each of many series that stop once decided."""
    rng = random.Random(1)
    for _ in range(trials):
        scores = (sum(mirror_pair(rng, chance, **luck)) / 2 for _ in range(most_pairs))
        verdict, pairs = decide(scores) or (None, most_pairs)
        yield verdict, 2 * pairs
