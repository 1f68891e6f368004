"""The reference: a player that is shown each round's view, and gives the orders of a drill's `solve`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from arena_core.drills.kit.ablation import without
from arena_core.drills.kit.plans import EnemyOrder, Orders, Plan, merged
from arena_core.drills.kit.rehearsal import Rehearsal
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
        self._tried: dict[str, int] = {}

    @property
    def view(self) -> View:
        return self.views[-1]

    def take_turn(self, observation: Observation) -> Decision:
        self.views.append(observation.view)
        if self._lacking:
            self.views = without(self._lacking, self.views)
        self._orders = self._orders or iter(self._solve(self))
        return Decision(next(self._orders, None))

    def points(self, plan: Plan) -> int:
        """What a plan earns when it is rehearsed from round 1."""
        self._rehearsal = self._rehearsal or Rehearsal(self.view, self._scoring, self._income, self.expected)
        if (key := repr(plan)) not in self._tried:
            self._tried[key] = self._rehearsal.points(plan)
        return self._tried[key]

    def best(self, plans: Iterable[Plan]) -> Plan:
        """The first of those that earn most."""
        return max(plans, key=self.points, default=[])

    def best_of_each(self, choices: Sequence[Sequence[Plan]], passes: int = 1) -> Plan:
        """One plan or none from each choice, settled in turn while the others stay as they are."""
        chosen: list[Plan] = [[] for _ in choices]
        for index in [*range(len(choices))] * passes:
            before, after = chosen[:index], chosen[index + 1 :]
            plans = [chosen[index], [], *choices[index]]
            points = [self.points(merged([*before, plan, *after])) for plan in plans]
            chosen[index] = plans[points.index(max(points))]
        return merged(chosen)
