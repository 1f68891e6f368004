"""A player's par: the commanders' income, in percent of its own, at which it scores half.

It is found on a grid of the logarithm of income, from the results of the battles. The leads part of the way
through give the income at which the player is *level* then. That misses par by a tenth or more for many
styles of play, so it serves only as a loose prior.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, starmap
from math import exp, fsum, inf, log
from operator import add, mul
from typing import Final, Literal, NamedTuple

from arena_core.players.specs import LEAST_PERCENT, MOST_PERCENT

STEP: Final = 0.02
GRID: Final = [log(LEAST_PERCENT) + STEP * n for n in range(-35, 186)]  # from 10 to 800 percent

# A lead is the log odds of winning. It is taken to be `slope * log(level / income)` plus logistic noise.
# Players differ in both, so each has a few values, with prior weights.
LEAD_SLOPES: Final = {7.0: 1, 10.0: 3, 14.0: 3, 20.0: 1}
NOISES: Final = {0.6: 1, 0.85: 3, 1.2: 4, 1.7: 3, 2.4: 1}
USUAL_SLOPE: Final = 12.0
USUAL_PAR, PAR_SPREAD = 90, 0.6  # among players: the median, and the standard deviation of its logarithm
DECIDED: Final = 6.0  # a larger lead counts only as at least this
FLUKES: Final = 0.02  # the share of battles that follow no rule
STYLE_BIASES: Final = {0.14: 0.8, 0.5: 0.2}  # standard deviations of log(par / level)

# The log odds of a result are `slope * log(par / income)`. About par lies a band of draws, whose width in
# the logarithm of income is a gap. A player with an endless gap holds out or loses, and hardly ever wins.
SLOPES: Final = {6.0: 1, 9.5: 3, 14.0: 4, 20.0: 2}
GAPS: Final = {0.004: 20, 0.02: 10, 0.06: 4, 0.2: 2, 0.6: 1, 1.2: 0.5, inf: 2}
STRAY_WINS: Final = 0.04  # among the battles that such a player does not lose
DOUBT: Final = 1 / 4  # the share of hopeless battles, played on and not lost, that belies the win chance


class Mark(NamedTuple):
    """What one battle says."""

    income: int  # the commander's
    chance: float | None  # the player's at the first check; None if the battle was over by then
    points: float | None  # None if it was stopped
    hopeless: bool = False  # as a check found it

    @property
    def score(self) -> float:
        return self.points or 0.0

    @property
    def lead(self) -> float:
        chance = self.score if self.chance is None else self.chance
        if not _logistic(-DECIDED) < chance < _logistic(DECIDED):
            return DECIDED if chance > 0.5 else -DECIDED
        return log(chance / (1 - chance))


@dataclass(frozen=True, slots=True)
class Par:
    """The median and the 95% interval, held to the scale."""

    par: float
    low: float
    high: float
    beyond: Literal["below", "above"] | None  # if the median is off the scale
    belied: bool  # battles that looked hopeless were played on, and not lost
    stalls: bool  # it most likely draws what others would win
    shares: tuple[float, ...]  # of belief, at each point of GRID

    def chance_above(self, other: "Par") -> float:
        """That this player's par is the higher. Beyond an end of the scale, all are alike."""
        ours, theirs = _on_scale(self.shares), _on_scale(other.shares)
        return fsum(
            share * (below - level / 2)
            for share, below, level in zip(ours, accumulate(theirs), theirs, strict=True)
        )


def likely_pars(marks: Sequence[Mark], quantiles: Iterable[float]) -> list[float]:
    """At these quantiles of belief.

    It is for planning, and leans toward the usual pars. One that had won every battle would otherwise
    be set the next at the top of the scale, where losses say little.
    """
    leanings = (_bell(par - log(USUAL_PAR), PAR_SPREAD) for par in GRID)
    shares = _normalised(map(mul, par_of(marks).shares, leanings))
    return [_quantile(shares, quantile) for quantile in quantiles]


def par_of(marks: Sequence[Mark]) -> Par:
    checked = [mark.points > 0 for mark in marks if mark.hopeless and mark.points is not None]
    wrong = sum(checked) / max(1, len(checked))
    doubt = 2 * min(wrong, 0.45) if wrong >= DOUBT else FLUKES  # Half of the flukes go the right way.
    results = [(mark.income, mark.score, doubt if mark.points is None else FLUKES) for mark in marks]
    finishing, holding = _beliefs(_near(_level(marks)), results)
    stalling = _below(holding)
    shares = _normalised(map(add, finishing, stalling))
    low, middle, high = (_quantile(shares, quantile) for quantile in (0.025, 0.5, 0.975))
    beyond: Final = "below" if middle < LEAST_PERCENT else "above" if middle > MOST_PERCENT else None
    stalls = fsum(stalling) > fsum(finishing) and any(mark.points == 0.5 for mark in marks)
    return Par(_held(middle), _held(low), _held(high), beyond, wrong >= DOUBT, stalls, tuple(shares))


def _level(marks: Iterable[Mark]) -> list[float]:
    priors = [log(one * other) for one in LEAD_SLOPES.values() for other in NOISES.values() for _ in GRID]
    weights = _weights(priors, (_lead_likelihoods(mark.income, mark.lead) for mark in marks))
    return _normalised(fsum(weights[at :: len(GRID)]) for at in range(len(GRID)))


def _near(level: Sequence[float]) -> list[float]:
    """What the level alone says of par."""
    strays = [
        fsum(weight * _bell(STEP * steps, bias) / bias for bias, weight in STYLE_BIASES.items())
        for steps in range(1 - len(GRID), len(GRID))
    ]
    return [fsum(map(mul, level, strays[len(GRID) - 1 - at :])) for at in range(len(GRID))]


def _beliefs(
    prior: Sequence[float], results: Iterable[tuple[int, float, float]]
) -> tuple[list[float], list[float]]:
    """In each par for a player that wins, and in each income up to which one that does not can hold out."""
    priors = [
        log(one * other * share) for one in GAPS.values() for other in SLOPES.values() for share in prior
    ]
    weights = _weights(priors, starmap(_result_likelihoods, results))
    endless = len(weights) - len(SLOPES) * len(GRID)
    places = range(len(GRID))
    return (
        [fsum(weights[at : endless : len(GRID)]) for at in places],
        [fsum(weights[endless + at :: len(GRID)]) for at in places],
    )


def _below(holding: Sequence[float]) -> list[float]:
    """One that never wins scores half at every income that it can hold, so its par is any of those."""
    floor = GRID.index(log(LEAST_PERCENT))
    each = [share / count for count, share in enumerate(holding[floor:], 1)]
    return [*holding[:floor], *reversed([*accumulate(reversed(each))])]


def _weights(priors: Sequence[float], likelihoods: Iterable[Sequence[float]]) -> list[float]:
    """From logarithms. An exact sum is the same in any order."""
    logs = list(map(fsum, zip(priors, *likelihoods, strict=True)))
    best = max(logs)
    return [exp(one - best) for one in logs]


@lru_cache(maxsize=256)
def _lead_likelihoods(income: int, lead: float) -> list[float]:
    """Their logarithms, at each slope, noise and level."""

    def likelihood(expected: float, noise: float) -> float:
        below = _logistic((lead - expected) / noise)
        if abs(lead) < DECIDED:
            return (1 - FLUKES) * below * (1 - below) / noise + FLUKES / (4 * DECIDED)
        return (1 - FLUKES) * (below if lead < 0 else 1 - below) + FLUKES / 4

    edges = [level - log(income) for level in GRID]
    return [
        log(likelihood(slope * edge, noise)) for slope in LEAD_SLOPES for noise in NOISES for edge in edges
    ]


@lru_cache(maxsize=256)
def _result_likelihoods(income: int, points: float, flukes: float) -> list[float]:
    """Their logarithms, at each gap, slope and par."""

    def likelihood(gap: float, slope: float, edge: float) -> float:
        holds = _logistic(slope * (edge if gap == inf else edge + gap / 2))
        wins = STRAY_WINS * holds if gap == inf else _logistic(slope * (edge - gap / 2))
        usual = {1: wins, 0.5: holds - wins, 0: 1 - holds}[points]
        return (1 - flukes) * usual + flukes * {1: 0.45, 0.5: 0.1, 0: 0.45}[points]

    edges = [par - log(income) for par in GRID]
    return [log(likelihood(gap, slope, edge)) for gap in GAPS for slope in SLOPES for edge in edges]


def _bell(apart: float, spread: float) -> float:
    return exp(-((apart / spread) ** 2) / 2)


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _normalised(weights: Iterable[float]) -> list[float]:
    listed = list(weights)
    total = fsum(listed)
    return [weight / total for weight in listed]


def _quantile(shares: Sequence[float], quantile: float) -> float:
    """An income. Each share is spread evenly over its step of the grid."""
    at, reached = next((at, sum) for at, sum in enumerate(accumulate(shares)) if sum >= quantile)
    return exp(GRID[at] + STEP * (0.5 - (reached - quantile) / shares[at]))


def _held(income: float) -> float:
    return round(min(MOST_PERCENT, max(LEAST_PERCENT, income)), 1)


def _on_scale(shares: Sequence[float]) -> list[float]:
    first = sum(level < log(LEAST_PERCENT) for level in GRID)
    last = sum(level <= log(MOST_PERCENT) for level in GRID)
    return [fsum(shares[:first]), *shares[first:last], fsum(shares[last:])]
