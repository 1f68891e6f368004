"""The Bradley-Terry fit on the Elo scale, with intervals from resampling whole pairs."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from arena_core.analysis.score import DOUBT, PERCENTILES

ELO: Final = 400 / math.log(10)
RESAMPLES: Final = 2000
LARGE_FIELD: Final = 100  # players; more than these get half the resamples
# A faint pull to the middle. It fixes the scale's zero, and bounds a resample in which someone never loses.
PULL: Final = 1e-4
# No step moves the gap between two opponents by more logits than this. Below 1.79, every step is a gain.
_LONGEST_STEP: Final = 1.5
_CELLS_AT_ONCE: Final = 50_000  # so that a batch of resamples stays in the processor's cache
_SMALL_PRODUCT: Final = 250_000  # multiplications that OpenBLAS does in one thread

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]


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


def fit_ratings(
    pairs: Iterable[Pair],
    players: int,
    anchor: int | None = None,
    progress: Callable[[float], object] = float,
) -> list[Rating]:
    """Each linked player's Elo above the anchor, or with no anchor above the mean, and its 95% interval.

    `progress` is told the share of the work that is done.
    """
    played: Counter[Pair] = Counter(pairs)
    rows = sorted([*((*pair, times) for pair, times in played.items()), *_doubts(played)])
    first, second, points, battles, counts = np.array(rows, dtype=float).T
    met, starts = np.unique((first * players + second).astype(int), return_index=True)

    def tally(weights: Floats) -> tuple[Floats, Floats]:
        won, fought = (np.add.reduceat(weights * each, starts, axis=1).T.copy() for each in (points, battles))
        return won, fought

    alone = _Meetings(met // players, met % players, players, 1)
    won, fought = tally(counts[None])
    best = alone.likeliest(won, fought, np.zeros((players, 1)), np.zeros((players, players)), 1e-6)
    guide = alone.inverse_curve(fought, best)

    random = np.random.default_rng(0)
    wanted = RESAMPLES if players <= LARGE_FIELD else RESAMPLES // 2
    batches = math.ceil(wanted / max(16, _CELLS_AT_ONCE // len(met)))
    at_once = math.ceil(wanted / batches)
    batch, resamples = _Meetings(alone.first, alone.second, players, at_once), []
    for done in range(1, batches + 1):
        weights = random.gamma(counts, size=(at_once, len(rows)))
        resamples.append(batch.likeliest(*tally(weights), best, guide, 5e-3))
        progress(done / batches)
    fits = ELO * np.hstack([best, *resamples]).T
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


class _Meetings:
    """Who met whom. Each array has a row for each meeting or player, and a column for each of several fits.

    Most players of a large field never meet, so the work follows the meetings and not the players squared.
    """

    def __init__(self, first: Numbers, second: Numbers, players: int, fits: int) -> None:
        self.first, self.second = first, second
        self._shape = players, fits
        self._cells = [(side[:, None] * fits + np.arange(fits)).ravel() for side in (first, second)]

    def likeliest(self, won: Floats, fought: Floats, start: Floats, guide: Floats, within: float) -> Floats:
        """The logits, given each meeting's battles and the points of its first player.

        Newton's method goes on until a step moves no gap by as much as `within`.
        """
        logits = np.broadcast_to(start, self._shape).copy()
        for _ in range(500):
            chance = self._chance(logits)
            expected = fought * chance
            slope = np.subtract(*self._totals(won - expected)) - PULL * logits
            step = self._solve(expected * (1 - chance), slope, guide)
            reach = np.abs(self._gaps(step)).max(axis=0)
            logits += step / np.maximum(reach / _LONGEST_STEP, 1)
            logits -= logits.mean(axis=0)
            if reach.max() < within:
                break
        return logits

    def inverse_curve(self, fought: Floats, logits: Floats) -> Floats:
        """The inverse of one fit's Hessian, which is near enough to each resample's to guide its search."""
        players, chance = len(logits), self._chance(logits)
        curve = np.zeros((players, players))
        curve[self.first, self.second] = -(fought * chance * (1 - chance))[:, 0]
        curve += curve.T
        np.fill_diagonal(curve, PULL - curve.sum(axis=1))
        return np.linalg.inv(curve + 1 / players)  # Moving everyone together is no help, so it is damped.

    def _solve(self, curve: Floats, slope: Floats, guide: Floats) -> Floats:
        """Newton's step to within about a third, by preconditioned conjugate gradients."""
        diagonal = np.add(*self._totals(curve)) + PULL
        step, left = np.zeros(self._shape), slope
        direction = left / diagonal + _product(guide, left)
        error = (left * direction).sum(axis=0)
        goal = error / 10 + 1e-18
        for _ in range(len(slope)):
            if (error <= goal).all():
                break
            bend = np.subtract(*self._totals(curve * self._gaps(direction))) + PULL * direction
            length = error / ((direction * bend).sum(axis=0) + 1e-30)
            step += length * direction
            left = left - length * bend
            guess = left / diagonal + _product(guide, left)
            before, error = error, (left * guess).sum(axis=0)
            direction = guess + error / (before + 1e-30) * direction
        return step

    def _chance(self, logits: Floats) -> Floats:
        chance: Floats = (1 + np.tanh(self._gaps(logits) / 2)) / 2
        return chance

    def _gaps(self, logits: Floats) -> Floats:
        gaps: Floats = logits.take(self.first, axis=0) - logits.take(self.second, axis=0)
        return gaps

    def _totals(self, values: Floats) -> tuple[Floats, Floats]:
        """Each player's sum over the meetings in which it is first, and over those in which it is second."""
        as_first, as_second = (
            np.bincount(cells, values.ravel(), math.prod(self._shape)).reshape(self._shape)
            for cells in self._cells
        )
        return cast(Floats, as_first), cast(Floats, as_second)


def _product(left: Floats, right: Floats) -> Floats:
    """`left @ right`, a few rows at a time. On a busy machine, threads would hold each other up."""
    rows = max(1, _SMALL_PRODUCT // right.size)
    return np.vstack([left[start : start + rows] @ right for start in range(0, len(left), rows)])
