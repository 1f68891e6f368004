"""Learning which plans do well, from one noisy battle each, with CatCMA."""

from collections.abc import Sequence
from statistics import median_low, mode
from typing import Any, Final

from arena_core.contests.balance.choices import Choices, Values
from arena_core.contests.balance.strategies import Plan

SPREAD: Final = 0.3  # of the first generation, as a share of each number's range
MARGIN: Final = 0.15  # beyond a range, in which its end is taken, so that the ends are easy to reach


class Optimiser:
    """It draws each generation about the better half of the last, so no single lucky plan can mislead it."""

    def __init__(self, choices: Choices, size: int, seed: int) -> None:
        import numpy
        from cmaes import CatCMA

        self.choices = choices
        self._cma = CatCMA(
            mean=numpy.full(len(choices.numbers), 0.5),
            sigma=SPREAD,
            cat_num=numpy.array([len(options) for options in choices.options.values()]),
            bounds=numpy.array([[-MARGIN, 1 + MARGIN]] * len(choices.numbers)),
            seed=seed % 2**32,
            population_size=size,
        )
        self._asked: list[Any] = []
        self._ranked: list[list[Values]] = []  # each generation, the best first

    def ask(self) -> list[Plan]:
        self._asked = [self._cma.ask() for _ in range(self._cma.population_size)]
        return [self.choices.plan(self._values(*point)) for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        """One for each of the plans that were asked for. More is better."""
        scored = sorted(zip(self._asked, scores, strict=True), key=lambda pair: -pair[1])
        self._ranked.append([self._values(*point) for point, _ in scored])
        self._cma.tell([(point, -score) for point, score in scored])

    def best(self, generations: int) -> Values:
        """The usual value of each choice, in the better halves of the last so many."""
        better = [values for ranked in self._ranked[-generations:] for values in ranked[: len(ranked) // 2]]
        numbers = {name: median_low(values[name] for values in better) for name in self.choices.numbers}
        return numbers | {name: mode(values[name] for values in better) for name in self.choices.options}

    def _values(self, shares: Any, picks: Any) -> Values:
        values: Values = {}
        for name, share in zip(self.choices.numbers, shares.clip(0, 1).tolist(), strict=True):
            values[name] = self.choices.number(name, share)
        for (name, options), pick in zip(self.choices.options.items(), picks, strict=True):
            values[name] = options[pick.argmax()]
        return values
