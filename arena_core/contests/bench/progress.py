"""How far one player's bench has come, read from its folder each time that it is asked."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from arena_core.contests.bench.plan import BenchBattle, BenchPlan, mark_of
from arena_core.contests.drills import PlannedDrill, drill_set
from arena_core.contests.folder import FolderIndex
from arena_core.records.schema import RecordWithLog, SeatInfo
from arena_core.records.store import read_part


class Played(NamedTuple):
    path: Path
    record: RecordWithLog


class Bench:
    def __init__(self, player: SeatInfo, plan: BenchPlan, index: FolderIndex) -> None:
        self.player = player
        self.plan = plan
        self.index = index
        self.drill_plan = drill_set()
        self.drills = self.drill_plan.planned([player])
        self._battles = plan.wave(player, [])
        self._read: dict[Path, tuple[int, RecordWithLog]] = {}  # with the time that it was written

    def battles(self) -> list[BenchBattle]:
        """All that are settled: up to the end of the first wave that is not over."""
        while len(done := self.finished(self._battles)) == len(self._battles):
            self._battles += self.plan.wave(self.player, [mark_of(one.record) for one in done])
        return list(self._battles)

    def counted(self) -> list[Played]:
        """The battles up to the first that is not over. Those after a gap might be only the good ones."""
        battles = self.battles()
        return self.finished(battles[: self.owed(battles)[0].pair - 1])

    def played(self, planned: BenchBattle | PlannedDrill) -> Played | None:
        """Its record, if it has begun."""
        if not (label := self.index.find(planned.name)):
            return None
        written, record = self._read.get(label.path, (0, None))
        if record is None or not record.end:
            now = label.path.stat().st_mtime_ns
            if record is None or now != written:
                self._read[label.path] = now, (record := read_part(label.path, RecordWithLog))
        return Played(label.path, record)

    def begun(self, planned: Iterable[BenchBattle | PlannedDrill]) -> list[Played]:
        return list(filter(None, map(self.played, planned)))

    def finished(self, planned: Iterable[BenchBattle | PlannedDrill]) -> list[Played]:
        return [one for one in self.begun(planned) if one.record.end]

    def owed(self, planned: Iterable[BenchBattle]) -> list[BenchBattle]:
        return [one for one in planned if not self.finished([one])]

    def owed_drills(self) -> list[PlannedDrill]:
        return [one for one in self.drills if not self.finished([one])]
