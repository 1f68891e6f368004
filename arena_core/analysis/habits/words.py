"""Habits as every table shows them."""

from collections.abc import Mapping
from typing import Final

from arena_core.analysis.habits.figures import MINUTES
from arena_core.fitted import fitted

HabitFigures = Mapping[str, float | None]

USUAL: Final = "a normal commander"
_ROWS: Final = {
    "unspent": ("scrap left unspent, on average", "{:,.0f}"),
    "idle_producers": ("time that producers of fighters stood idle", "{:.0%}"),
    **{f"harvesters_at_{minute}": (f"harvesters at {minute}:00", "{:.0f}") for minute in MINUTES},
    "stale_seconds": ("time since it saw an enemy building, on average", "{:.0f} s"),
    "answer": ("its mix of units against what it had seen (1 is even)", "{:.2f}"),
    "bad_fights": ("fights away from home that it stayed in at bad odds", "{:.0%}"),
    "rounds_to_react": ("rounds that it took to answer a raid, on average", "{:.1f}"),
    "under_strikes": ("units left under an announced strike", "{:.0%}"),
}


def usual_habits() -> HabitFigures:
    """Those of `normal` commanders against each other, under the standard rules."""
    figures: HabitFigures = fitted("habits")["figures"]
    return figures


def habit_rows(*columns: HabitFigures) -> list[list[str]]:
    """A row for each habit: what it is, and then its figure in each column."""
    return [
        [label, *("-" if (value := column.get(name)) is None else style.format(value) for column in columns)]
        for name, (label, style) in _ROWS.items()
    ]
