"""Improving a good plan a few choices at a time.

The optimiser settles a choice by chance while it hardly matters, and does not go back when it comes to.
Here each value has a worth of its own, fitted to all the scores by Bayesian regression, and each plan takes
the changes that look best in one draw from that fit (Thompson sampling).
"""

from collections.abc import Sequence
from statistics import mean
from typing import Any, Final

from arena_core.contests.balance.choices import Choices, Values
from arena_core.contests.balance.strategies import Plan

STEPS: Final = (0, 0.5, 1)  # along a number's range, which are tried besides the value that it starts with
CHANGES: Final = 12  # at most, between the best plan so far and one that is tried
RIVALS: Final = 8  # plans that play the same battle. With more, its quirks would be taken for a rule.
# In standard deviations of their scores: how much a value may matter, and the first plan's lead.
DOUBT, LEAD = 0.17, 0.07


class Polisher:
    def __init__(self, choices: Choices, start: Values, size: int, seed: int) -> None:
        import numpy

        steps = {name: [choices.number(name, step) for step in STEPS] for name in choices.numbers}
        tried = {
            name: dict.fromkeys([start[name], *rest]) for name, rest in (steps | choices.options).items()
        }
        self._choices, self._size = choices, size
        self.battles = -(-size // RIVALS)  # in a generation
        self._columns = [(name, value) for name, values in tried.items() for value in values]
        self._rng = numpy.random.default_rng(seed % 2**32)
        self._lead = LEAD * numpy.array(self._row(start))
        self._products = numpy.zeros((len(self._columns), len(self._columns)))
        self._sums = numpy.zeros(len(self._columns))
        self._margins: list[float] = []  # of each score over the mean of its battle
        self._asked: list[Values] = []

    def ask(self) -> list[Plan]:
        draws = self._rng.multivariate_normal(*self._belief(), self._size, method="cholesky")
        best = self.best()
        self._asked = [self._changed(best, draw) for draw in draws]
        return [*map(self._choices.plan, self._asked)]

    def tell(self, scores: Sequence[float]) -> None:
        """The plans took the generation's battles in turn, and are compared only within each."""
        import numpy

        for first in range(self.battles):
            rows = numpy.array([*map(self._row, self._asked[first :: self.battles])])
            given = scores[first :: self.battles]
            rows, margins = rows - rows.mean(axis=0), numpy.array(given) - mean(given)
            self._products += rows.T @ rows
            self._sums += rows.T @ margins
            self._margins += margins.tolist()

    def best(self) -> Values:
        return self._picks(self._belief()[0])

    def _belief(self) -> tuple[Any, Any]:
        """The mean and the covariance of the worths."""
        import numpy

        noise = float(numpy.std(self._margins or [0])) or 1
        spread = numpy.linalg.inv(numpy.identity(len(self._columns)) / DOUBT**2 + self._products)
        return spread @ (self._lead / DOUBT**2 + self._sums / noise), spread

    def _row(self, values: Values) -> list[float]:
        return [float(values[name] == value) for name, value in self._columns]

    def _picks(self, worths: Any) -> Values:
        return dict(self._columns[column] for column in worths.argsort(kind="stable"))

    def _changed(self, best: Values, worths: Any) -> Values:
        worth, picks = dict(zip(self._columns, worths, strict=True)), self._picks(worths)
        names = sorted(picks, key=lambda name: worth[name, best[name]] - worth[name, picks[name]])
        return best | {name: picks[name] for name in names[:CHANGES]}
