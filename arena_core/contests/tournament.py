"""Many players: who meets whom, and the standings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Final

from arena_core.contests.folder import FolderIndex
from arena_core.contests.forecast import Forecast
from arena_core.contests.plan import Format, Plan, paired_battles
from arena_core.contests.runner import ContestRunner, Outcome
from arena_core.contests.series import Series
from arena_core.records.identity import Identity, labels
from arena_core.records.schema import SeatInfo

WIN: Final = 3
DRAW: Final = 1


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __add__(self, more: "Tally") -> "Tally":
        return Tally(self.wins + more.wins, self.draws + more.draws, self.losses + more.losses)


@dataclass(frozen=True, slots=True)
class Place:
    player: str
    total: Tally
    against: dict[str, Tally]


class Tournament:
    def __init__(self, players: Sequence[SeatInfo], format: Format) -> None:
        self.players = players
        self.format = format
        self.names = labels(map(Identity.of, players))
        self.meetings: dict[tuple[str, str], Series] = {}
        self.reigns = [players[0]]  # who has held the throne, in order

    def name(self, seat: SeatInfo) -> str:
        return self.names[Identity.of(seat).key]

    @property
    def planned_meetings(self) -> int:
        others = len(self.players) - 1
        return others * (others + 1) // 2 if self.format == "round-robin" else others

    def _fixed_meetings(self) -> list[tuple[SeatInfo, SeatInfo]]:
        """Those of a round-robin or a gauntlet, which no result changes."""
        first, *others = self.players
        if self.format == "round-robin":
            return list(combinations(self.players, 2))
        return [(first, opponent) for opponent in others]

    def foresee(self, forecast: Forecast, plan: Plan, index: FolderIndex) -> None:
        """Add what is left to play. A bout for the throne is taken to go to the dearer player."""
        if self.format != "throne":
            forecast.add_meetings(plan, self._fixed_meetings(), index)
            return

        def price(seat: SeatInfo) -> tuple[float, int]:
            turn = forecast.turn(seat, forecast.turns)
            return turn.cost or 0, turn.tokens

        holder, *challengers = self.players
        for challenger in challengers:
            lead = forecast.add_meetings(plan, [(holder, challenger)], index)
            if price(challenger) > price(holder) if lead is None else lead < 0:
                holder = challenger

    def play(self, runner: ContestRunner) -> Iterator[Outcome]:
        if self.format != "throne":
            yield from self._meet(runner, self._fixed_meetings())
        else:
            for challenger in self.players[1:]:
                holder = self.reigns[-1]
                yield from self._meet(runner, [(holder, challenger)])
                bout = self.meetings[Identity.of(holder).key, Identity.of(challenger).key].score()
                if bout.battles < 2 * runner.plan.pairs:
                    return  # Who plays next is not known yet, and a guess could waste a whole bout.
                if bout.losses > bout.wins:
                    self.reigns.append(challenger)

    def _meet(self, runner: ContestRunner, meetings: list[tuple[SeatInfo, SeatInfo]]) -> Iterator[Outcome]:
        self.meetings |= {(Identity.of(a).key, Identity.of(b).key): Series(a, b) for a, b in meetings}
        for outcome in runner.play(paired_battles(runner.plan, meetings)):
            self.meetings[outcome.planned.meeting].add(outcome)
            yield outcome

    def standings(self) -> list[Place]:
        """Most points first, then most wins."""
        against: dict[str, dict[str, Tally]] = {self.name(player): {} for player in self.players}
        for (a, b), series in self.meetings.items():
            if points := [outcome.points for outcome in series.finished()]:
                wins, draws, losses = points.count(1), points.count(0.5), points.count(0)
                against[self.names[a]][self.names[b]] = Tally(wins, draws, losses)
                against[self.names[b]][self.names[a]] = Tally(losses, draws, wins)
        places = [Place(name, sum(tallies.values(), Tally()), tallies) for name, tallies in against.items()]
        return sorted(places, key=lambda place: (-place.total.points, -place.total.wins))
