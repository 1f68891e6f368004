"""What a command is about to play, and the money and time that it is likely to take."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from arena_core.battle.settings import Settings
from arena_core.contests.folder import FolderIndex
from arena_core.contests.plan import Plan, paired_battles
from arena_core.records.identity import Identity, labels
from arena_core.records.schema import Record, SeatInfo

SIM_SECONDS: Final = 0.003  # roughly, to play one second of game time on one core


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a player is likely to take. Only a model takes anything."""

    cost: float | None = 0.0  # None if the price is unknown
    tokens: int = 0
    seconds: float = 0.0
    basis: str = ""  # what was assumed or measured, in words

    def plus(self, more: "Estimate", times: int = 1) -> "Estimate":
        cost = None if self.cost is None or more.cost is None else self.cost + times * more.cost
        tokens, seconds = self.tokens + times * more.tokens, self.seconds + times * more.seconds
        return Estimate(cost, tokens, seconds, more.basis)


# A player's mean turn, in a battle of so many turns.
Estimator = Callable[[SeatInfo, int], Estimate]


def turns_left(record: Record) -> int:
    """Until the time limit, round 0 included."""
    return 0 if record.end else record.rounds - record.tick // record.round + (not record.openers)


def turns_under(settings: Settings) -> int:
    """The same, for a battle that has not begun."""
    return -(-settings.max_seconds // settings.round_seconds) + 1


class Forecast:
    """It takes every battle to its time limit, and a model to answer once a turn."""

    def __init__(self, players: Iterable[SeatInfo], estimator: Estimator) -> None:
        identities = list(map(Identity.of, players))
        self.names = labels(identities)
        self.players = {identity.key: Estimate() for identity in identities}
        self.battles = 0  # still to play
        self.turns = 0  # in the longest of them
        self.found = 0  # finished by an earlier command
        self.older: Counter[int] = Counter()  # those to play that the folder holds under an earlier edition
        self.at_once = 1  # battles with a model
        self.cores = 1
        self._estimator = estimator
        self._turn: dict[str, Estimate] = {}
        self._waits: list[float] = []  # seconds, of each battle with a model
        self._waited = 0.0  # in earlier waves
        self._computing = 0.0

    @classmethod
    def of_battle(cls, record: Record, estimator: Estimator) -> "Forecast":
        forecast = cls(record.seats.values(), estimator)
        if turns := turns_left(record):
            forecast.add(record.seats.values(), turns, record.round / 10, record.clock)
        return forecast

    def turn(self, seat: SeatInfo, turns: int) -> Estimate:
        key = f"{turns} {Identity.of(seat).key}"
        if key not in self._turn:
            self._turn[key] = self._estimator(seat, turns)
        return self._turn[key]

    def add(
        self,
        seats: Collection[SeatInfo],
        turns: int,
        round_seconds: float,
        clock: float | None = None,
        battles: int = 1,
    ) -> None:
        """More battles to play."""
        self.battles += battles
        self.turns = max(self.turns, turns)
        slowest = 0.0
        for seat in seats:
            turn, key = self.turn(seat, turns), Identity.of(seat).key
            lessons = 1 if seat.settings.get("playbook") else 0
            self.players[key] = self.players[key].plus(turn, battles * (turns + lessons))
            slowest = max(slowest, turn.seconds)
        self._computing += battles * turns * round_seconds * SIM_SECONDS
        if slowest:
            self._waits += [turns * min(slowest, clock or slowest)] * battles

    def add_alone(self, seat: SeatInfo, requests: int) -> None:
        """Requests that belong to no battle, such as the forge's."""
        if not requests:
            return
        key, turn = Identity.of(seat).key, self.turn(seat, requests)
        self.players[key] = self.players[key].plus(turn, requests)
        self._waits.append(requests * turn.seconds)

    def add_meetings(
        self, plan: Plan, meetings: Sequence[tuple[SeatInfo, SeatInfo]], index: FolderIndex
    ) -> int | None:
        """The battles that the folder lacks. If it lacks none, returns the first players' lead in wins."""
        settings, before, lead, key = plan.settings, self.battles, 0, ""
        for planned in paired_battles(plan, meetings):
            turns, seats = turns_under(settings), planned.seats
            if alike := index.between(seats, plan.place(planned.pair)[1]):
                record = plan.record(seats["blue"], seats["red"], planned.pair)
                label = index.find(key := planned.key(record, key))
                if label and label.end:
                    self.found += 1
                    lead += {planned.a_plays: 1, None: 0}.get(label.end.winner, -1)
                    continue
                if label:
                    turns -= label.tick // record.round
                elif edition := max(other.older_edition(record) for other in alike):
                    self.older[edition] += 1
            self.add(seats.values(), turns, settings.round_seconds, settings.clock)
        return lead if self.battles == before else None

    @property
    def total(self) -> Estimate:
        total = Estimate()
        for estimate in self.players.values():
            total = total.plus(estimate)
        return replace(total, seconds=self._waiting() + self._computing / self.cores, basis="")

    def end_wave(self) -> None:
        """What is added from now on does not begin until all so far has ended."""
        self._waited, self._waits = self._waiting(), []

    def _waiting(self) -> float:
        return self._waited + max([sum(self._waits) / self.at_once, *self._waits])

    def as_json(self) -> dict[str, Any]:
        players = [
            {"player": self.names[key], "cost": own.cost, "tokens": own.tokens, "basis": own.basis or None}
            for key, own in self.players.items()
        ]
        return {
            "battles": self.battles,
            "found": self.found,
            "older": self.older.total(),
            "players": players,
            "cost": self.total.cost,
            "tokens": self.total.tokens,
            "hours": self.total.seconds / 3600,
        }
