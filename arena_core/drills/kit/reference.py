"""The reference: a player that is shown each round's view, and gives the orders of a drill's `solve`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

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

    def best_of_each(self, choices: Sequence[Sequence[Plan]]) -> Plan:
        """One plan or none from each choice. Each is settled in turn, while later ones give their first."""
        picks = [choice[0] for choice in choices]
        for index, choice in enumerate(choices):
            others = ([*picks[:index], plan, *picks[index + 1 :]] for plan in [[], *choice])
            picks = max([picks, *others], key=lambda picks: self.points(merged(picks)))
        return merged(picks)
