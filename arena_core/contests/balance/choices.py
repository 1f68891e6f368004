"""What a search may choose, as learnt from what a function asks of an Optuna trial."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Final

from arena_core.build import install_command
from arena_core.contests.balance.strategies import Plan
from arena_core.errors import BadInput

if TYPE_CHECKING:
    from optuna.trial import BaseTrial

Values = dict[str, Any]  # of each choice, by name

SURVEY: Final = 100  # random plans, which between them meet every choice


def random_trial(seed: int) -> "BaseTrial":
    if not (find_spec("optuna") and find_spec("cmaes")):
        how = install_command("search")
        raise BadInput(f"The exploit search needs optuna and cmaes; install them with `{how}`.")
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    return optuna.create_study(sampler=optuna.samplers.RandomSampler(seed % 2**32)).ask()


class Choices:
    def __init__(self, suggest: Callable[["BaseTrial"], Plan]) -> None:
        self._suggest = suggest
        asked: dict[str, Any] = {}
        for trial in map(random_trial, range(SURVEY)):
            suggest(trial)
            asked |= trial.distributions
        listed = {name: one.choices for name, one in asked.items() if hasattr(one, "choices")}
        self._fixed = {name: options[0] for name, options in listed.items() if len(options) == 1}
        self.options = {name: options for name, options in listed.items() if len(options) > 1}
        self.numbers = {name: one for name, one in asked.items() if name not in listed}

    def number(self, name: str, share: float) -> int:
        """The number that lies this share of the way along its range."""
        span = self.numbers[name]
        low, high = span.low, span.high
        exact: float = low * (high / low) ** share if span.log else low + (high - low) * share
        return round(exact)

    def plan(self, values: Values) -> Plan:
        from optuna.trial import FixedTrial

        return self._suggest(FixedTrial(self._fixed | values))
