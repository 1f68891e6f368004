"""One player's share of the points, and how far chance alone could have moved it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

# Half a pair won and half a pair lost that nobody played: Jeffreys' prior. Without them, resampling
# three won pairs could only ever find three won pairs, and would call that certain.
DOUBT: Final = 0.5
PERCENTILES: Final = (2.5, 97.5)
RESAMPLES: Final = 4000


@dataclass(frozen=True, slots=True)
class Score:
    wins: int
    draws: int
    losses: int
    score: float  # a win is 1 and a draw 0.5, over the battles played
    low: float
    high: float

    @property
    def battles(self) -> int:
        return self.wins + self.draws + self.losses


def score_of(pairs: Iterable[Sequence[float]]) -> Score:
    """The score, with a 95% interval. Each item is the points of one mirror pair, or of a lone battle."""
    kinds = Counter(tuple(sorted(pair)) for pair in pairs if pair)
    tally: Counter[float] = Counter()
    for pair, times in kinds.items():
        for points in pair:
            tally[points] += times
    if not kinds:
        return Score(0, 0, 0, 0.5, 0.0, 1.0)
    score = (tally[1] + tally[0.5] / 2) / tally.total()

    # The Bayesian bootstrap: each pair gets an exponential weight, so like pairs get one gamma between them.
    size = tally.total() / kinds.total()
    rows = [(times, sum(pair), len(pair)) for pair, times in sorted(kinds.items())]
    counts, won, played = np.array([*rows, (DOUBT, size, size), (DOUBT, 0, size)]).T
    weights = np.random.default_rng(0).gamma(counts, size=(RESAMPLES, len(counts)))
    low, high = np.percentile(weights @ won / (weights @ played), PERCENTILES)
    return Score(
        tally[1],
        tally[0.5],
        tally[0],
        score,
        min(round(float(low), 4), score),
        max(round(float(high), 4), score),
    )
