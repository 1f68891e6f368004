"""Two players' meeting over mirror pairs, as it stands."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from arena_core.analysis.score import Score, score_of
from arena_core.analysis.sequential import Verdict, decide
from arena_core.contests.runner import Outcome
from arena_core.records.identity import Identity, labels
from arena_core.records.schema import SeatInfo, Spend, Usage, other


class Series:
    def __init__(self, a: SeatInfo, b: SeatInfo) -> None:
        self.a = a
        self.b = b
        self.pairs: dict[int, list[Outcome]] = defaultdict(list)

    def add(self, outcome: Outcome) -> None:
        self.pairs[outcome.planned.pair].append(outcome)

    def names(self) -> tuple[str, str]:
        a, b = Identity.of(self.a), Identity.of(self.b)
        names = labels([a, b])
        return names[a.key], names[b.key]

    def costs(self) -> tuple[float | None, float | None]:
        """What each player's finished battles cost; None if a price is unknown."""
        spent = Usage(), Usage()
        for outcome in self.finished():
            if battle := outcome.battle:
                spent[0].add(Spend(cost=battle.cost[outcome.planned.a_plays]))
                spent[1].add(Spend(cost=battle.cost[other(outcome.planned.a_plays)]))
        return spent[0].cost, spent[1].cost

    def finished(self) -> list[Outcome]:
        """In the order planned."""
        outcomes = [outcome for pair in self.pairs.values() for outcome in pair if outcome.battle]
        return sorted(outcomes, key=lambda outcome: (outcome.planned.pair, outcome.planned.a_plays))

    def score(self) -> Score:
        """Player a's."""
        return score_of(
            [outcome.points for outcome in pair if outcome.battle] for pair in self.pairs.values()
        )

    def verdict(self) -> tuple[Verdict, int] | None:
        """What the sequential test says, and after how many pairs."""
        return decide(self._pair_scores())

    def _pair_scores(self) -> Iterator[float]:
        # In the order planned, not as they finish: quick battles finish first, and favour whoever rushes.
        for number in count():
            pair = self.pairs.get(number, [])
            if len(pair) < 2:
                return
            if all(outcome.battle for outcome in pair):
                yield sum(outcome.points for outcome in pair) / 2
