"""A battle's review, for the seek bar and the report. What players wrote is left to their panels."""

from collections import Counter
from typing import Any

from arena_core.analysis.habits import habit_rows, usual_habits
from arena_core.analysis.review import Review
from arena_core.analysis.review.words import facts, heading
from arena_core.records.schema import COLOURS, Record


def shown_review(review: Review) -> dict[str, Any]:
    return {
        "verdict": review.verdict,
        "mistakes": [
            {
                "tick": mistake.tick,
                "side": COLOURS.index(mistake.side),
                "heading": heading(mistake),
                "text": mistake.text,
                "facts": facts(mistake),
            }
            for mistake in review.mistakes
        ],
        "habits": habit_rows(*(review.habits.get(colour, {}) for colour in COLOURS), usual_habits()),
    }


def refusals(record: Record) -> list[tuple[int, int, int]]:
    """The tick, the side and the count, for each round in which orders were refused."""
    refused = Counter(
        (max(0, entry.round - 1) * record.round, COLOURS.index(entry.side))
        for entry in record.log
        for result in entry.results
        if not result.ok
    )
    return [(*turn, count) for turn, count in refused.items()]
