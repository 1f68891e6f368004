"""Plays a contest's battles, several at a time, taking from the folder whatever has been played before."""

import errno
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, Final, Protocol

from arena_core.contests.batch import LONGEST_WAIT, run_batch
from arena_core.contests.folder import Claim, FolderIndex
from arena_core.contests.plan import PairedBattle, Plan
from arena_core.contests.workers import Workers, play, play_saving
from arena_core.errors import BadInput
from arena_core.records.schema import Record
from arena_core.records.store import RecordFile, read_record
from arena_core.records.summary import Summary

# So many failures in a row are no accident, and each may have cost minutes of retries.
GIVE_UP_AFTER: Final = 4


@dataclass(frozen=True, slots=True)
class Outcome:
    planned: PairedBattle
    battle: Summary | None  # None if it failed
    problem: BaseException | None = None
    fresh: bool = True  # played by this command

    @property
    def points(self) -> float:
        """Player a's."""
        assert self.battle, "a failed battle has no result"
        return self.battle.points(self.planned.a_plays)


class ModelRunner(AbstractContextManager[object], Protocol):
    """Whatever can play battles that have a model seat."""

    room: int
    halted: bool  # no more should be started, as when the money has run out

    def start(self, battle: Record | Path, previous: Outcome | None, planned: PairedBattle) -> Future[Path]:
        """Play a new record or an unfinished one's file. A learner first studies the `previous` battle."""

    def under_way(self) -> list[str]:
        """Lines about what is being played and spent. Called from another thread."""

    def spending(self) -> str:
        """A sentence on what this command has spent, if anything."""


class ContestRunner:
    def __init__(
        self,
        plan: Plan,
        index: FolderIndex,
        workers: Workers,
        models: ModelRunner | None = None,
        waiting: Callable[[PairedBattle], None] = lambda planned: None,
    ) -> None:
        """`waiting` is told when all there is to do is wait for a battle that another command is playing."""
        self.plan = plan
        self.index = index
        self.workers = workers
        self._models = models
        self._waiting = waiting
        self._claims: dict[str, Claim] = {}  # by the battle's key
        self.affords: Callable[[PairedBattle], bool] = lambda planned: True  # beside those under way
        self._stopped = False
        self._failures: Counter[tuple[str, str]] = Counter()  # in a row, by meeting
        self._latest: Outcome | None = None

    def play(self, battles: Iterable[PairedBattle], enough: Callable[[], bool] = bool) -> Iterator[Outcome]:
        """Outcomes, soonest first. Once there is `enough`, pairs that have begun finish and no more do."""
        self._stopped = False
        for (planned, record), future in run_batch(
            self._jobs(battles), partial(self._start, enough), self._waits
        ):
            outcome = self._outcome(planned, future)
            self._release(record)
            yield self._note(outcome)

    def close(self) -> None:
        """Let other commands have the battles that were cut short."""
        while self._claims:
            self._claims.popitem()[1].release()

    def _jobs(self, battles: Iterable[PairedBattle]) -> Iterator[tuple[PairedBattle, Record]]:
        key = ""
        for planned in takewhile(lambda _: not self._stopped, battles):
            record = self.plan.record(planned.seats["blue"], planned.seats["red"], planned.pair)
            key = record.series = planned.key(record, key)
            yield planned, record

    def _waits(
        self, job: tuple[PairedBattle, Record], running: Collection[tuple[PairedBattle, Record]]
    ) -> bool:
        planned, record = job
        alike = sum(other.needs_model == planned.needs_model for other, _ in running)
        room = self.workers.room
        if self._models and planned.needs_model:
            room = 1 if planned.learns else self._models.room
        return alike >= room or not self.affords(planned) or not self._claim(record)

    def _claim(self, record: Record) -> bool:
        """False while another command is playing the battle."""
        key = str(record.series)
        if (label := self.index.find(key)) and label.end:
            return True
        return self._claims.setdefault(key, Claim(self.index.out, key)).take()

    def _release(self, record: Record) -> None:
        if claim := self._claims.pop(str(record.series), None):
            claim.release()

    def _start(self, enough: Callable[[], bool], job: tuple[PairedBattle, Record]) -> Future[Any] | None:
        planned, record = job
        # Nothing else is under way by now, so two commands never wait for each other.
        if not self._claim(record):
            self._waiting(planned)
            while not self._claim(record):
                time.sleep(LONGEST_WAIT)
        if not self.index.find(str(record.series)):
            self.index.refresh()
        label = self.index.find(str(record.series))
        if not (future := self._begin(planned, record, label.path if label else None, enough)):
            self._release(record)
        return future

    def _begin(
        self, planned: PairedBattle, record: Record, path: Path | None, enough: Callable[[], bool]
    ) -> Future[Any] | None:
        """A future of a played record, of a paid battle's file, or of the summary of one that was found."""
        failures = self._failures[planned.meeting]
        # A learner's next playbook has to come from the battle that failed.
        if (planned.a_plays == "blue" and path is None and enough()) or (planned.learns and failures):
            self._stopped = True
            return None
        found: Future[Summary] = Future()
        try:
            if path and (earlier := read_record(path)).end:
                found.set_result(Summary.of(earlier, path))
        except BadInput as problem:
            found.set_exception(problem)
        if found.done():
            return found
        if not self.affords(planned):
            self._stopped = True
            return None
        if failures >= GIVE_UP_AFTER:
            return None
        if self._models and planned.needs_model:
            return None if self._models.halted else self._models.start(path or record, self._latest, planned)
        if record.has("py") and self.workers.are_local:
            # Whole paths, since an agent may change its worker's folder.
            out, unfinished = self.index.out.absolute(), path and path.absolute()
            return self.workers.submit(partial(play_saving, out=out, unfinished=unfinished), record)
        return self.workers.submit(play, record)

    def _outcome(self, planned: PairedBattle, future: Future[Any]) -> Outcome:
        if problem := future.exception():
            return Outcome(planned, None, problem)
        result = future.result()
        if isinstance(result, Summary):
            return Outcome(planned, result, fresh=False)
        if isinstance(result, Path):
            path = self.index.out / result.name
            return Outcome(planned, Summary.of(read_record(path), path))
        try:
            with RecordFile.create(result, self.index.out) as file:
                self.index.pass_over(file.path)
                return Outcome(planned, Summary.of(file.record, file.path))
        except OSError as error:
            if error.errno not in (errno.EFBIG, errno.EINVAL):  # The disk's fault, which the next would meet.
                raise
            return Outcome(planned, None, BadInput(f"it could not be saved: {error.strerror}"))

    def _note(self, outcome: Outcome) -> Outcome:
        meeting = outcome.planned.meeting
        if outcome.battle:
            self._latest = outcome
        if outcome.fresh:
            self._failures[meeting] = 0 if outcome.battle else self._failures[meeting] + 1
        return outcome
