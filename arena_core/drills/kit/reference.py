"""The reference: a player that is shown each round's view, and gives the orders of a drill's `solve`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from arena_core.drills.kit.ablation import without
from arena_core.drills.kit.plans import EnemyOrder, Orders, Plan, merged
from arena_core.drills.kit.rehearsal import Rehearsal
from arena_core.orders.registry import take_legal
from arena_core.players.player import Decision, Player
from arena_core.staged.model import Scoring
from arena_core.view.model import Observation, View


class Reference(Player):
    """It knows what the observation says and no more. With `lacking`, that skill is taken from it."""

    def __init__(
        self,
        solve: Callable[["Reference"], Iterable[Orders]],
        scoring: Scoring,
        income: int,
        lacking: str | None = None,
    ) -> None:
        self.views: list[View] = []  # those that it remembers, the present one last
        self.expected: Sequence[EnemyOrder] = ()  # what the goal says that the enemy will do
        self._solve, self._scoring, self._income, self._lacking = solve, scoring, income, lacking
        self._orders: Iterator[Orders] | None = None
        self._rehearsal: Rehearsal | None = None
        self._tried: dict[tuple[str, frozenset[int]], int] = {}

    @property
    def view(self) -> View:
        return self.views[-1]

    def take_turn(self, observation: Observation) -> Decision:
        self.views.append(observation.view)
        if self._lacking:
            self.views = without(self._lacking, self.views)
        self._orders = self._orders or iter(self._solve(self))
        # A plan is made in round 1, so it may name a unit that has died since, or cost more than is left.
        return Decision(take_legal(observation.view, next(self._orders, []))[0] or None)

    def points(self, plan: Plan, only: frozenset[int] = frozenset()) -> int:
        """What a plan earns when it is rehearsed from round 1. With `only`, just those ids take part."""
        self._rehearsal = self._rehearsal or Rehearsal(self.view, self._scoring, self._income, self.expected)
        if (key := (repr(plan), only)) not in self._tried:
            self._tried[key] = self._rehearsal.points(plan, only)
        return self._tried[key]

    def best(self, plans: Iterable[Plan]) -> Plan:
        """The first of those that earn most."""
        return max(plans, key=self.points, default=[])

    def best_of_each(
        self, choices: Sequence[Sequence[Plan]], trials: int = 0, start: Sequence[Plan] = ()
    ) -> Plan:
        """One plan or none from each choice, by local search. `start` has the first choices' plans.

        Each choice is settled in turn while the others stay as they are. Then come `trials` random changes,
        which are kept if they lose nothing. Where two plans order the same unit, the later choice's holds.
        """
        options: list[list[Plan]] = [[[], *choice] for choice in choices]
        picks = [0] * len(options)
        for index, plan in enumerate(start):
            picks[index] = options[index].index(plan)

        def whole(picks: list[int]) -> Plan:
            return merged(plans[pick] for plans, pick in zip(options, picks, strict=True))

        def points(picks: list[int]) -> int:
            return self.points(whole(picks))

        for index, plans in enumerate(options):
            others = ([*picks[:index], pick, *picks[index + 1 :]] for pick in range(len(plans)))
            picks = max([picks, *others], key=points)
        rng, sizes = Random(0), list(map(len, options))
        for _ in range(trials if len(options) > 1 else 0):
            picks = max(_varied(picks, sizes, rng), picks, key=points)
        return whole(picks)


def _varied(picks: list[int], sizes: list[int], rng: Random) -> list[int]:
    """One or two picks are drawn afresh, or two choices of one size swap theirs."""
    varied, (one, other) = picks.copy(), rng.sample(range(len(picks)), 2)
    if sizes[one] == sizes[other] and picks[one] != picks[other] and rng.random() < 0.5:
        varied[one], varied[other] = picks[other], picks[one]
        return varied
    for index in (one, other)[: rng.randint(1, 2)]:
        varied[index] = rng.randrange(sizes[index])
    return varied
