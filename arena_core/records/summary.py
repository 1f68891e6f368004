"""The little of a record that results need, so that thousands of battles fit in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Self

from arena_core.records.identity import Identity, digest
from arena_core.records.schema import COLOURS, Colour, End, RecordHead, Usage, points_for
from arena_core.records.versions import edition_of
from arena_core.text import clock, one_line

Oddity = Literal[
    "drill", "stopped", "stoppable", "unfinished", "branched", "upgraded", "handicapped", "changed"
]


class Conditions(NamedTuple):
    """What battles must share for their results to be pooled. The map is no part of it."""

    sim: str
    round: int
    max_ticks: int
    open_radio: bool
    prompt: str = ""  # empty with no model or outside seat
    clock: float = 0

    @classmethod
    def of(cls, record: RecordHead) -> Self:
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

    def describe(self, mutators: Sequence[str] = ()) -> str:
        facts = self.facts()
        if mutators:
            facts["rules"] += f" ({one_line(', '.join(mutators))})"
        return ", ".join(filter(None, facts.values()))


@dataclass(frozen=True, slots=True)
class Summary:
    path: Path | None
    id: str
    created: str
    conditions: Conditions
    edition: int | None  # None under rules of its own, or with parts of two editions
    mutators: tuple[str, ...]
    map: str
    seed: int
    players: dict[Colour, Identity]
    tick: int
    end: End | None
    cost: dict[Colour, float | None]
    oddity: Oddity | None  # why it says nothing about who is stronger
    content_hash: str  # a digest of how it went: the same for a copy, or for the same battle played again
    skill: str = ""  # of a drill, whose name is its `map`
    score: float | None = None  # of a drill that is over

    @classmethod
    def of(cls, record: RecordHead, path: Path | None = None) -> Self:
        players = {colour: Identity.of(record.seats[colour]) for colour in COLOURS}
        conditions = Conditions.of(record)
        keys = [player.key for player in players.values()]
        ending = record.end and record.end.model_dump()
        commanders = [player.version for player in players.values() if player.kind == "ai"]
        return cls(
            path=path,
            id=record.id,
            created=record.created,
            conditions=conditions,
            edition=None if record.changes else edition_of(record.sim, record.prompt, commanders),
            mutators=tuple(record.mutators),
            map=record.map,
            seed=record.seed,
            players=players,
            tick=record.tick,
            end=record.end,
            cost={colour: cost_of(record, colour) for colour in COLOURS},
            oddity=_oddity(record),
            content_hash=digest(conditions, record.map, record.seed, keys, record.hashes, ending),
            skill=record.drill.skill if record.drill else "",
            score=record.score,
        )

    @property
    def origin(self) -> object:
        """What every copy of the record has in common, even one that was made during play."""
        return self.created, self.id, self.map, self.seed, self.conditions.unprompted()

    @property
    def result(self) -> End | None:
        """Its ending, if that is a win, a draw or a loss."""
        return self.end if self.end and self.end.is_result else None

    def points(self, colour: Colour) -> float:
        """1 for a win, 0.5 for a draw and 0 for a loss."""
        assert self.end, "an unfinished battle has no result"
        return points_for(colour, self.end.winner)


def cost_of(record: RecordHead, colour: Colour) -> float | None:
    """In dollars, or None if unknown, as it is for an outside player who reported nothing."""
    usage = record.usage[colour]
    return None if record.seats[colour].kind in ("seat", "human") and usage == Usage() else usage.cost


def _oddity(record: RecordHead) -> Oddity | None:
    if record.drill:
        return "drill"
    if record.branch:
        return "branched"
    if record.upgrade:
        return "upgraded"
    if record.end is None:
        return "unfinished"
    if record.end.reason == "stopped":
        return "stopped"
    if record.bench and not record.bench.whole:  # Only those that no check stopped have a result.
        return "stoppable"
    if record.changes:
        return "changed"
    if any(command.do == "handicap" for _, _, commands in record.turns for command in commands):
        return "handicapped"
    return None
