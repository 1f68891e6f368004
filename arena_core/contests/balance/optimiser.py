"""Learning which plans do well, from one noisy battle each: CatCMA, over the choices of an Optuna trial."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from statistics import median_low, mode
from typing import TYPE_CHECKING, Any, Final

from arena_core.build import install_command
from arena_core.contests.balance.strategies import Plan
from arena_core.errors import BadInput

if TYPE_CHECKING:
    from optuna.trial import BaseTrial

Suggest = Callable[["BaseTrial"], Plan]
Values = dict[str, Any]  # of each choice, by name

SURVEY: Final = 100  # random plans, which between them meet every choice
SPREAD: Final = 0.3  # of the first generation, as a share of each number's range
MARGIN: Final = 0.15  # beyond a range, in which its end is taken, so that the ends are easy to reach


def random_trial(seed: int) -> "BaseTrial":
    if not (find_spec("optuna") and find_spec("cmaes")):
        how = install_command("search")
        raise BadInput(f"The exploit search needs optuna and cmaes; install them with `{how}`.")
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    return optuna.create_study(sampler=optuna.samplers.RandomSampler(seed % 2**32)).ask()


class Optimiser:
    """It draws each generation about the better half of the last, so no single lucky plan can mislead it."""

    def __init__(self, suggest: Suggest, size: int, seed: int) -> None:
        self._suggest = suggest
        space: dict[str, Any] = {}
        for trial in map(random_trial, range(SURVEY)):
            suggest(trial)
            space |= trial.distributions
        choices = {name: one.choices for name, one in space.items() if hasattr(one, "choices")}
        self._numbers = {name: one for name, one in space.items() if name not in choices}
        self._fixed = {name: options[0] for name, options in choices.items() if len(options) == 1}
        self._choices = {name: options for name, options in choices.items() if len(options) > 1}

        import numpy
        from cmaes import CatCMA

        self._cma = CatCMA(
            mean=numpy.full(len(self._numbers), 0.5),
            sigma=SPREAD,
            cat_num=numpy.array([len(options) for options in self._choices.values()]),
            bounds=numpy.array([[-MARGIN, 1 + MARGIN]] * len(self._numbers)),
            seed=seed % 2**32,
            population_size=size,
        )
        self._asked: list[Any] = []
        self._ranked: list[list[Values]] = []  # each generation, the best first

    def ask(self) -> list[Plan]:
        self._asked = [self._cma.ask() for _ in range(self._cma.population_size)]
        return [self._plan(self._values(*point)) for point in self._asked]

    def tell(self, scores: Sequence[float]) -> None:
        """One for each of the plans that were asked for. More is better."""
        scored = sorted(zip(self._asked, scores, strict=True), key=lambda pair: -pair[1])
        self._ranked.append([self._values(*point) for point, _ in scored])
        self._cma.tell([(point, -score) for point, score in scored])

    def winners(self, generations: int) -> list[Plan]:
        """The best of each of the last so many."""
        return [self._plan(ranked[0]) for ranked in self._ranked[-generations:]]

    def consensus(self, generations: int) -> Plan:
        """The usual value of each choice, in the better halves of the last so many."""
        better = [values for ranked in self._ranked[-generations:] for values in ranked[: len(ranked) // 2]]
        numbers = {name: median_low(values[name] for values in better) for name in self._numbers}
        choices = {name: mode(values[name] for values in better) for name in self._choices}
        return self._plan(self._fixed | numbers | choices)

    def _values(self, shares: Any, picks: Any) -> Values:
        values = dict(self._fixed)
        for (name, one), share in zip(self._numbers.items(), shares.clip(0, 1).tolist(), strict=True):
            low, high = one.low, one.high
            values[name] = round(low * (high / low) ** share if one.log else low + (high - low) * share)
        for (name, options), pick in zip(self._choices.items(), picks, strict=True):
            values[name] = options[pick.argmax()]
        return values

    def _plan(self, values: Values) -> Plan:
        from optuna.trial import FixedTrial

        return self._suggest(FixedTrial(values))
