"""Plays fixtures, several at a time, taking from the folder whatever has been played before."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Protocol

from arena_core.errors import BadInput
from arena_core.match.record import Record
from arena_core.match.store import RecordFile, read_record
from arena_core.study.battles import Battle
from arena_core.study.contest.plan import Fixture, Plan
from arena_core.study.contest.shelf import tickets_in
from arena_core.study.workers import Workers, play

# So many failures in a row are no accident, and each may have cost minutes of retries.
GIVE_UP_AFTER: Final = 4


@dataclass(frozen=True, slots=True)
class Outcome:
    fixture: Fixture
    battle: Battle | None  # None if it failed
    problem: BaseException | None = None
    fresh: bool = True  # played by this command

    @property
    def points(self) -> float:
        """Player a's."""
        assert self.battle, "a failed battle has no result"
        return self.battle.points(self.fixture.a_plays)


class ModelBattles(Protocol):
    """Whatever can play battles that have a model seat."""

    room: int

    @property
    def halted(self) -> bool:
        """No more should be started, as when the money has run out."""

    def start(self, battle: Record | Path, previous: Outcome | None, fixture: Fixture) -> Future[Path]:
        """Play a new record or an unfinished one's file. A learner first studies the `previous` battle."""


class Schedule:
    def __init__(self, plan: Plan, out: Path, workers: Workers, models: ModelBattles | None = None) -> None:
        self.plan = plan
        self._out = out
        self._workers = workers
        self._models = models
        self._shelf = tickets_in(out)
        self._free: dict[Future[Record], Fixture] = {}
        self._paid: dict[Future[Path], Fixture] = {}
        self._failures: Counter[tuple[str, str]] = Counter()  # in a row, by meeting
        self._latest: Outcome | None = None

    def play(self, fixtures: Iterable[Fixture], enough: Callable[[], bool] = bool) -> Iterator[Outcome]:
        """Outcomes, soonest first. Once there is `enough`, pairs that have begun finish and no more do."""
        ticket = ""
        for fixture in fixtures:
            record = self.plan.record(fixture.seats["blue"], fixture.seats["red"], fixture.pair)
            ticket = record.series = fixture.ticket(record, ticket)
            while self._is_full(fixture):
                yield from self._collect()
            path = self._shelf.pop(ticket, None)
            if fixture.a_plays == "blue" and path is None and enough():
                break
            if fixture.learns and self._failures[fixture.meeting]:
                break  # The next battle's playbook has to come from the one that failed.
            try:
                earlier = path and read_record(path)
            except BadInput as problem:
                yield self._note(Outcome(fixture, None, problem))
                continue
            if earlier and earlier.end:
                yield self._note(Outcome(fixture, Battle.of(earlier, path), fresh=False))
            elif self._failures[fixture.meeting] < GIVE_UP_AFTER:
                self._start(fixture, record, path)
        while self._free or self._paid:
            yield from self._collect()

    def _is_full(self, fixture: Fixture) -> bool:
        if self._models and fixture.needs_model:
            return len(self._paid) >= (1 if fixture.learns else self._models.room)
        return len(self._free) >= self._workers.room

    def _start(self, fixture: Fixture, record: Record, unfinished: Path | None) -> None:
        if not (self._models and fixture.needs_model):
            self._free[self._workers.submit(play, record)] = fixture
        elif not self._models.halted:
            self._paid[self._models.start(unfinished or record, self._latest, fixture)] = fixture

    def _collect(self) -> Iterator[Outcome]:
        running: list[Future[Any]] = [*self._free, *self._paid]
        wait(running, return_when=FIRST_COMPLETED)
        for free in [future for future in self._free if future.done()]:
            fixture = self._free.pop(free)
            if problem := free.exception():
                yield self._note(Outcome(fixture, None, problem))
            else:
                with RecordFile.create(free.result(), self._out) as file:
                    battle = Battle.of(file.record, file.path)
                yield self._note(Outcome(fixture, battle))
        for paid in [future for future in self._paid if future.done()]:
            fixture = self._paid.pop(paid)
            if problem := paid.exception():
                yield self._note(Outcome(fixture, None, problem))
            else:
                yield self._note(Outcome(fixture, Battle.of(read_record(paid.result()), paid.result())))

    def _note(self, outcome: Outcome) -> Outcome:
        meeting = outcome.fixture.meeting
        if outcome.battle:
            self._latest = outcome
        if outcome.fresh:
            self._failures[meeting] = 0 if outcome.battle else self._failures[meeting] + 1
        return outcome
