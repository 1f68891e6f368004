"""Many players: who meets whom, and the standings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Final

from arena_core.match.record import SeatInfo
from arena_core.study.contest.plan import Format, fixtures
from arena_core.study.contest.schedule import Outcome, Schedule
from arena_core.study.contest.series import Series
from arena_core.study.entrants import Entrant, labels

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
        self.names = labels(map(Entrant.of, players))
        self.meetings: dict[tuple[str, str], Series] = {}
        self.reigns = [players[0]]  # who has held the throne, in order

    def name(self, seat: SeatInfo) -> str:
        return self.names[Entrant.of(seat).key]

    @property
    def planned_meetings(self) -> int:
        others = len(self.players) - 1
        return others * (others + 1) // 2 if self.format == "round-robin" else others

    def play(self, schedule: Schedule) -> Iterator[Outcome]:
        first, *others = self.players
        if self.format == "round-robin":
            yield from self._meet(schedule, list(combinations(self.players, 2)))
        elif self.format == "gauntlet":
            yield from self._meet(schedule, [(first, opponent) for opponent in others])
        else:
            for challenger in others:
                holder = self.reigns[-1]
                yield from self._meet(schedule, [(holder, challenger)])
                bout = self.meetings[Entrant.of(holder).key, Entrant.of(challenger).key].score()
                if bout.battles < 2 * schedule.plan.pairs:
                    return  # Who plays next is not known yet, and a guess could waste a whole bout.
                if bout.losses > bout.wins:
                    self.reigns.append(challenger)

    def _meet(self, schedule: Schedule, meetings: list[tuple[SeatInfo, SeatInfo]]) -> Iterator[Outcome]:
        self.meetings |= {(Entrant.of(a).key, Entrant.of(b).key): Series(a, b) for a, b in meetings}
        for outcome in schedule.play(fixtures(schedule.plan, meetings)):
            self.meetings[outcome.fixture.meeting].add(outcome)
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
