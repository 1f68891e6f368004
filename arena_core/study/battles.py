"""The little of a record that results need, so that thousands of battles fit in memory."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Self

from arena_core.errors import BadInput
from arena_core.match.record import COLOURS, Colour, End, Record
from arena_core.match.store import find_records, read_record
from arena_core.study.entrants import Entrant, digest
from arena_core.text import clock, one_line

Oddity = Literal["unfinished", "branched", "upgraded", "handicapped", "changed"]


class Conditions(NamedTuple):
    """What battles must share for their results to be pooled. The map is no part of it."""

    sim: str
    round: int
    max_ticks: int
    open_radio: bool
    prompt: str = ""  # empty with no model or outside seat
    clock: float = 0

    @classmethod
    def of(cls, record: Record) -> Self:
        prompted = (record.prompt, record.clock or 0) if record.prompt else ("", 0)
        return cls(record.sim, record.round, record.max_ticks, record.open_radio, *prompted)

    def unprompted(self) -> "Conditions":
        return self._replace(prompt="", clock=0)

    def facts(self) -> dict[str, str]:
        return {
            "rules": f"rules {one_line(self.sim)}",
            "prompt": f"prompt {one_line(self.prompt)}" if self.prompt else "",
            "round length": f"{self.round // 10} s rounds",
            "time limit": f"limit {clock(self.max_ticks)}",
            "clock": f"{self.clock:g} s clock" if self.clock else "",
            "radio": "open radio" if self.open_radio else "",
        }


@dataclass(frozen=True, slots=True)
class Battle:
    path: Path | None
    id: str
    created: str
    conditions: Conditions
    mutators: tuple[str, ...]
    map: str
    seed: int
    players: dict[Colour, Entrant]
    end: End | None
    cost: dict[Colour, float | None]
    oddity: Oddity | None  # why it says nothing about who is stronger
    course: str  # a digest of how it went: the same for a copy, or for the same battle played again

    @classmethod
    def of(cls, record: Record, path: Path | None = None) -> Self:
        players = {colour: Entrant.of(record.seats[colour]) for colour in COLOURS}
        conditions = Conditions.of(record)
        keys = [player.key for player in players.values()]
        ending = record.end and record.end.model_dump()
        return cls(
            path=path,
            id=record.id,
            created=record.created,
            conditions=conditions,
            mutators=tuple(record.mutators),
            map=record.map,
            seed=record.seed,
            players=players,
            end=record.end,
            cost={colour: record.usage[colour].cost for colour in COLOURS},
            oddity=_oddity(record),
            course=digest(conditions, record.map, record.seed, keys, record.hashes, ending),
        )

    def points(self, colour: Colour) -> float:
        """1 for a win, 0.5 for a draw and 0 for a loss."""
        assert self.end, "an unfinished battle has no result"
        return 0.5 if self.end.winner is None else float(self.end.winner == colour)


def _oddity(record: Record) -> Oddity | None:
    if record.branch:
        return "branched"
    if record.upgrade:
        return "upgraded"
    if record.end is None:
        return "unfinished"
    if record.changes:
        return "changed"
    if any(command.do == "handicap" for _, _, commands in record.turns for command in commands):
        return "handicapped"
    return None


def read_records(
    paths: Iterable[Path], skip: Callable[[str], None], read: Callable[[Path], Record] = read_record
) -> Iterator[tuple[Path, Record]]:
    """Records one at a time. Among several, one that cannot be read is named to `skip` and passed over."""
    files = find_records(list(paths))
    if not files:
        raise BadInput(
            "There are no records there; give the folder that battles were saved in, such as battles."
        )
    found = 0
    for path in files:
        try:
            record = read(path)
        except BadInput as problem:
            if len(files) == 1:
                raise
            skip(str(problem))
        else:
            found += 1
            yield path, record
    if not found:
        raise BadInput("None of those files is a battle record.")
