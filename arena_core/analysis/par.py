"""A player's par: the commanders' income, in percent of its own, at which it scores half.

It is found in two steps, on a grid of the logarithm of income. The leads at the stop give the income at
which the player is *level* there. The battles that were played out then say how far par is from that.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import exp, fsum, log, prod
from typing import Final, Literal, NamedTuple

from arena_core.players.specs import LEAST_PERCENT, MOST_PERCENT

STEP: Final = 0.02
GRID: Final = [log(LEAST_PERCENT) + STEP * n for n in range(-35, 186)]  # from 10 to 800 percent

# A lead is the log odds of winning. It is taken to be `slope * log(level / income)` plus logistic noise.
# Players differ in both, so each has a few values, with prior weights.
SLOPES: Final = {7.0: 1, 10.0: 3, 14.0: 3, 20.0: 1}
NOISES: Final = {0.6: 1, 0.85: 3, 1.2: 4, 1.7: 3, 2.4: 1}
USUAL_SLOPE: Final = 12.0
USUAL_LEVEL, LEVEL_SPREAD = 90, 0.6  # among players: the median, and the standard deviation of its logarithm
DECIDED: Final = 6.0  # a larger lead counts only as at least this
FLUKES: Final = 0.02  # the share of battles that follow no rule
DRAW_MARGIN: Final = 0.2  # in log odds: an even battle is drawn one time in ten

# After the stop, most players go on as the win chance expects. Some fade, and some never finish.
FADING, STALLING = 0.06, 0.04  # their prior shares
STYLE_BIAS: Final = 0.035  # the standard deviation of log(par / level) among the rest
FADE: Final = 0.3  # and its scale among those that fade
STALL_SPREAD: Final = 0.2
DOUBT: Final = 1 / 3  # the chance of fading or stalling at which results belie the win chance


class Mark(NamedTuple):
    """What one battle says."""

    income: int  # the commander's
    chance: float  # the player's at the stop, or its points if the battle was over by then
    points: float | None = None  # if it was played on from the stop
    ended: bool = False  # before the stop

    @property
    def lead(self) -> float:
        if not _logistic(-DECIDED) < self.chance < _logistic(DECIDED):
            return DECIDED if self.chance > 0.5 else -DECIDED
        return log(self.chance / (1 - self.chance))


@dataclass(frozen=True, slots=True)
class Par:
    """The median and the 95% interval, held to the scale."""

    par: float
    low: float
    high: float
    beyond: Literal["below", "above"] | None  # if the median is off the scale
    belied: bool  # the battles that were played out did not go as the win chance said
    shares: tuple[float, ...]  # of belief, at each point of GRID

    def chance_above(self, other: "Par") -> float:
        """That this player's par is the higher. Beyond an end of the scale, all are alike."""
        ours, theirs = _on_scale(self.shares), _on_scale(other.shares)
        return fsum(
            share * (below - level / 2)
            for share, below, level in zip(ours, accumulate(theirs), theirs, strict=True)
        )


def level_incomes(marks: Iterable[Mark], quantiles: Iterable[float]) -> list[float]:
    """The income at which the player is level at the stop, at these quantiles of belief.

    It is for planning, and leans toward the usual levels. One that had won every battle would otherwise
    be set the next at the top of the scale, where losses say little.
    """
    leanings = (exp(-(((level - log(USUAL_LEVEL)) / LEVEL_SPREAD) ** 2) / 2) for level in GRID)
    shares = _normalised(share * leaning for share, leaning in zip(_level(marks), leanings, strict=True))
    return [_quantile(shares, quantile) for quantile in quantiles]


def par_of(marks: Sequence[Mark]) -> Par:
    level = _level(marks)
    played_out = [(mark.lead, mark.points) for mark in marks if mark.points is not None]
    shifts = range(-50, 9)  # of par from the level, in steps
    steady = _normalised(exp(-((STEP * n / STYLE_BIAS) ** 2) / 2) for n in shifts)
    fading = _normalised(exp(-((STEP * n / FADE) ** 2) / 2) * (n < 0) for n in shifts)
    fits = [
        prod(_result_chance(lead + USUAL_SLOPE * STEP * n, points) for lead, points in played_out)
        for n in shifts
    ]
    steady = [(1 - FADING - STALLING) * share * fit for share, fit in zip(steady, fits, strict=True)]
    fading = [FADING * share * fit for share, fit in zip(fading, fits, strict=True)]
    # A win before the stop says nothing of fading, but a player that never finishes would not have had it.
    quick_wins = [(DECIDED, 1.0) for mark in marks if mark.ended and mark.chance == 1]
    stalling = STALLING * prod(_stalled_chance(lead, points) for lead, points in played_out + quick_wins)

    weights = [0.0] * len(GRID)
    spread = _normalised(exp(-((STEP * n / STALL_SPREAD) ** 2) / 2) for n in range(-30, 31))
    floor = GRID.index(log(LEAST_PERCENT))
    for at, share in enumerate(level):
        if share < 1e-6:
            continue
        for shift, one, other in zip(shifts, steady, fading, strict=True):
            weights[_on_grid(at + shift)] += share * (one + other)
        # It draws at every income up to its level, and par is the middle of that part of the scale.
        for shift, part in enumerate(spread, -30):
            weights[_on_grid(min(at, (at + floor) // 2) + shift)] += share * stalling * part
    shares = _normalised(weights)
    low, middle, high = (_quantile(shares, quantile) for quantile in (0.025, 0.5, 0.975))
    return Par(
        _held(middle),
        _held(low),
        _held(high),
        "below" if middle < LEAST_PERCENT else "above" if middle > MOST_PERCENT else None,
        fsum(steady) / (fsum(steady) + fsum(fading) + stalling) < 1 - DOUBT,
        tuple(shares),
    )


def _level(marks: Iterable[Mark]) -> list[float]:
    priors = [log(one * other) for one in SLOPES.values() for other in NOISES.values() for _ in GRID]
    # An exact sum is the same in any order.
    logs = list(map(fsum, zip(priors, *(_log_likelihoods(m.income, m.lead) for m in marks), strict=True)))
    best = max(logs)
    return _normalised(fsum(exp(one - best) for one in logs[at :: len(GRID)]) for at in range(len(GRID)))


@lru_cache(maxsize=256)
def _log_likelihoods(income: int, lead: float) -> list[float]:
    """At each slope, noise and level."""

    def likelihood(expected: float, noise: float) -> float:
        below = _logistic((lead - expected) / noise)
        if abs(lead) < DECIDED:
            return (1 - FLUKES) * below * (1 - below) / noise + FLUKES / (4 * DECIDED)
        return (1 - FLUKES) * (below if lead < 0 else 1 - below) + FLUKES / 4

    gaps = [level - log(income) for level in GRID]
    return [log(likelihood(slope * gap, noise)) for slope in SLOPES for noise in NOISES for gap in gaps]


def _result_chance(lead: float, points: float) -> float:
    wins, holds = _logistic(lead - DRAW_MARGIN), _logistic(lead + DRAW_MARGIN)
    return (1 - FLUKES) * {1: wins, 0.5: holds - wins, 0: 1 - holds}[points] + FLUKES / 3


def _stalled_chance(lead: float, points: float) -> float:
    """The same, for a player that draws what others would win."""
    holds = _logistic(lead)
    return (1 - FLUKES) * {1: 0.05 * holds, 0.5: 0.95 * holds, 0: 1 - holds}[points] + FLUKES / 3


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


def _on_grid(at: int) -> int:
    return min(len(GRID) - 1, max(0, at))


def _held(income: float) -> float:
    return round(min(MOST_PERCENT, max(LEAST_PERCENT, income)), 1)


def _on_scale(shares: Sequence[float]) -> list[float]:
    first = sum(level < log(LEAST_PERCENT) for level in GRID)
    last = sum(level <= log(MOST_PERCENT) for level in GRID)
    return [fsum(shares[:first]), *shares[first:last], fsum(shares[last:])]
