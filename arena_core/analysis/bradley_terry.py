"""The Bradley-Terry fit on the Elo scale, with intervals from resampling whole pairs."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena_core.analysis.score import DOUBT, PERCENTILES

ELO: Final = 400 / math.log(10)
RESAMPLES: Final = 2000
# A faint pull to the middle. It fixes the scale's zero, and bounds a resample in which someone never loses.
PULL: Final = 1e-4
_CELLS_AT_ONCE: Final = 500_000

Floats = NDArray[np.float64]


class Pair(NamedTuple):
    """A mirror pair, or a lone battle, between two numbered players."""

    first: int
    second: int
    points: float  # the first's
    battles: int


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


def fit_ratings(pairs: Iterable[Pair], players: int, anchor: int | None = None) -> list[Rating]:
    """Each linked player's Elo above the anchor, or with no anchor above the mean, and its 95% interval."""
    played: Counter[Pair] = Counter(pairs)
    rows = sorted([*((*pair, times) for pair, times in played.items()), *_doubts(played)])
    first, second, points, battles, counts = np.array(rows, dtype=float).T
    cells = np.concatenate([first * players + second, second * players + first]).astype(int)

    def fit(weights: Floats, start: Floats) -> Floats:
        scored = np.hstack([weights * points, weights * (battles - points)])
        wins = np.array([np.bincount(cells, row, players * players) for row in scored], dtype=float)
        return _likeliest(wins.reshape(-1, players, players), start)

    best = fit(counts[None], np.zeros(players))
    random = np.random.default_rng(0)
    at_once = max(1, min(RESAMPLES, _CELLS_AT_ONCE // max(players**2, len(rows))))
    resamples = [
        fit(random.gamma(counts, size=(at_once, len(rows))), best[0]) for _ in range(0, RESAMPLES, at_once)
    ]
    fits = ELO * np.concatenate([best, *resamples])
    fits -= fits.mean(axis=1, keepdims=True) if anchor is None else fits[:, [anchor]]
    lows, highs = np.percentile(fits[1:], PERCENTILES, axis=0)
    return [
        Rating(float(rating), float(min(low, rating)), float(max(high, rating)))
        for rating, low, high in zip(fits[0], lows, highs, strict=True)
    ]


def _doubts(played: Counter[Pair]) -> list[tuple[int, int, float, float, float]]:
    """The imagined win and loss of each meeting. A player's are shared out over its opponents."""
    meetings: dict[tuple[int, int], list[int]] = defaultdict(list)
    for pair, times in played.items():
        meetings[pair.first, pair.second] += [pair.battles] * times
    opponents = Counter(player for meeting in meetings for player in meeting)
    doubts = []
    for (first, second), sizes in meetings.items():
        size = sum(sizes) / len(sizes)
        share = DOUBT / min(opponents[first], opponents[second])
        doubts += [(first, second, size, size, share), (first, second, 0, size, share)]
    return doubts


def _likeliest(wins: Floats, start: Floats) -> Floats:
    """Newton's method on a stack of tables at once; `wins[n, i, j]` is i's points against j."""
    met = wins + wins.transpose(0, 2, 1)
    won = wins.sum(axis=2)
    logits = np.tile(start, (len(wins), 1))
    diagonal = np.arange(len(start))
    moving = np.arange(len(wins))
    for _ in range(200):
        now = logits[moving]
        chance = (1 + np.tanh((now[:, :, None] - now[:, None, :]) / 2)) / 2
        expected = met[moving] * chance
        slope = won[moving] - expected.sum(axis=2) - PULL * now
        curve = -expected * (1 - chance)
        curve[:, diagonal, diagonal] = PULL - curve.sum(axis=2)
        step = np.linalg.solve(curve, slope[:, :, None])[:, :, 0]
        reach = np.ptp(step, axis=1)
        # Far from the answer a full step overshoots, so no gap between two players moves by more than one.
        logits[moving] += step / np.maximum(reach, 1)[:, None]
        moving = moving[reach > 1e-4]
        if not len(moving):
            break
    return logits
