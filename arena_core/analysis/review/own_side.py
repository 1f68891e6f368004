"""The part of a review that a side could have known, for a player that is to learn from it.

It has no win chance and no playout, since both see through the fog.
"""

from collections import Counter
from typing import Final

from arena_core.analysis.habits import Habits, habit_rows, usual_habits
from arena_core.analysis.habits.rounds import seen_rounds
from arena_core.analysis.habits.words import USUAL
from arena_core.analysis.review.reviewer import suspects
from arena_core.analysis.review.suspects import Suspect
from arena_core.records.schema import Colour, Record
from arena_core.text import clock

MOST_LAPSES: Final = 4


def own_review(record: Record, colour: Colour) -> str:
    rounds = seen_rounds(record)[colour]
    rows = habit_rows(Habits.of(rounds).figures(), usual_habits())
    habits = "; ".join(f"{label} {ours} ({usual})" for label, ours, usual in rows if ours != "-")
    lines = [f"Your side's habits, with {USUAL}'s in brackets: {habits}."] if habits else []
    plain = [suspect for suspect in suspects(rounds) if suspect.plain]
    times = Counter(suspect.kind for suspect in plain)
    worst: dict[str, Suspect] = {}
    for suspect in sorted(plain, key=lambda suspect: -suspect.stake):
        worst.setdefault(suspect.kind, suspect)
    for suspect in sorted(list(worst.values())[:MOST_LAPSES], key=lambda suspect: suspect.tick):
        again = f" (one of {times[suspect.kind]} such rounds)" if times[suspect.kind] > 1 else ""
        lines.append(f"At {clock(suspect.tick)} your side {suspect.deed}{again}.")
    return "\n".join(lines)
