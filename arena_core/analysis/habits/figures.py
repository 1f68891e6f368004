"""A side's habits as sums, so that those of many battles add up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, Self

from arena_core.analysis.habits.rounds import SeenRound, seen_rounds
from arena_core.analysis.habits.situations import (
    BAD_ODDS,
    answer_odds,
    bombardments,
    fights,
    producers,
    raids,
)
from arena_core.records.schema import Colour, Record
from arena_core.text import TICKS_PER_SECOND

MINUTES: Final = (1, 2, 3, 4, 6)  # at which harvesters are counted
MOST_ODDS: Final = 200  # so that a few walkovers do not swamp the mean
NAMES: Final = (
    "unspent",
    "idle_producers",
    *(f"harvesters_at_{minute}" for minute in MINUTES),
    "stale_seconds",
    "answer",
    "bad_fights",
    "rounds_to_react",
    "under_strikes",
)


@dataclass
class Habits:
    sums: dict[str, tuple[float, int]] = field(default_factory=dict)  # by name, a total and of how many

    @classmethod
    def of(cls, rounds: Sequence[SeenRound]) -> Self:
        habits, looked_at = cls(), rounds[0].tick if rounds else 0
        for seen in rounds:
            view = seen.view
            habits._add("unspent", view.scrap)
            for producer in producers(view):
                habits._add("idle_producers", not producer.queue)
            for minute in MINUTES:
                if view.tick <= 600 * minute < view.tick + view.round_ticks:
                    habits._add(f"harvesters_at_{minute}", sum(unit.kind.mines for unit in view.units))
            if any(building.in_sight for building in view.enemy_buildings):
                looked_at = view.tick
            habits._add("stale_seconds", (view.tick - looked_at) / TICKS_PER_SECOND)
            if (odds := answer_odds(seen)) is not None:
                habits._add("answer", min(odds, MOST_ODDS) / 100)
        for _, fight in fights(rounds):
            habits._add("bad_fights", fight.odds < BAD_ODDS)
        for raid in raids(rounds):
            if raid.answered or raid.rounds:
                habits._add("rounds_to_react", raid.rounds)
        for strike in bombardments(rounds):
            habits._add("under_strikes", len(strike.left), len(strike.under))
        return habits

    @classmethod
    def pooled(cls, many: Iterable["Habits"]) -> Self:
        pool = cls()
        for habits in many:
            for name, (total, count) in habits.sums.items():
                pool._add(name, total, count)
        return pool

    def figures(self) -> dict[str, float | None]:
        """The mean of each, or None where it never came up."""
        means = {name: round(total / count, 3) for name, (total, count) in self.sums.items()}
        return {name: means.get(name) for name in NAMES}

    def _add(self, name: str, value: float, count: int = 1) -> None:
        total, before = self.sums.get(name, (0, 0))
        self.sums[name] = total + value, before + count


def habits_of(record: Record) -> dict[Colour, Habits]:
    """It takes one replay."""
    return {colour: Habits.of(rounds) for colour, rounds in seen_rounds(record).items()}
