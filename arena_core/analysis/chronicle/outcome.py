"""How a battle ended, and when it was decided."""

from collections.abc import Sequence
from typing import Final

from arena_core.analysis.chronicle.moment import Moment
from arena_core.chance.model import chance_for
from arena_core.prompts.drill import drill_result
from arena_core.prompts.endings import why
from arena_core.records.schema import Record, other
from arena_core.text import clock

WINDOW: Final = 3  # samples, which are ten seconds apart
LEVEL: Final = 0.6  # a chance that decides nothing
DECISIVE: Final = 0.95
LEAST_GAIN: Final = 0.05


def ending(record: Record) -> Moment | None:
    end = record.end
    if end is None:
        return None
    if record.drill:
        return Moment(end.tick, end.tick, "ending", None, None, f"Blue scored {drill_result(record.drill)}.")
    verdict = f"{end.winner.title()} won" if end.winner else "A draw" if end.is_result else "No result"
    text = f"{verdict}: {why(end.reason, end.loser, bool(record.rules.start.buildings))}."
    return Moment(end.tick, end.tick, "ending", end.winner, None, text)


def turning_point(record: Record, chances: Sequence[tuple[int, float]]) -> Moment | None:
    """The half minute in which the winner gained most, between the last level moment and a decisive lead.

    `chances` is blue's win chance at each sample of the timeline.
    """
    if record.end is None or (winner := record.end.winner) is None:
        return None
    # The last sample is the result itself, which would make every resignation a turning point.
    leads = [chance_for(winner, chance) for tick, chance in chances if tick < record.tick]
    if (last := len(leads) - 1) < 1:
        return None
    level = max((n for n in range(last) if leads[n] <= LEVEL), default=0)
    decided = next((n for n in range(level + 1, last) if min(leads[n:]) >= DECISIVE), last)
    spans = [(n, min(n + WINDOW, last)) for n in range(max(level - WINDOW + 1, 0), decided)]
    start, stop = max(spans, key=lambda span: leads[span[1]] - leads[span[0]])
    if leads[stop] - leads[start] < LEAST_GAIN:
        return None  # Such as a side that resigned on equal terms.
    # Begin where the lead began to move, since that is the round to read.
    while (leads[start + 1] - leads[start]) * 8 < leads[stop] - leads[start] and start + 1 < stop:
        start += 1
    before, after = record.timeline[start], record.timeline[stop]
    won, lost = (
        f"{getattr(before, side).worth(record.rules):,} to {getattr(after, side).worth(record.rules):,}"
        for side in (winner, other(winner))
    )
    text = (
        f"Turning point: by {clock(after.tick)} {winner}'s win chance rose from {leads[start]:.0%} to "
        f"{leads[stop]:.0%}. {other(winner).title()}'s units and buildings went from {lost} scrap's worth, "
        f"and {winner}'s from {won}."
    )
    return Moment(before.tick, after.tick, "turning_point", winner, None, text)
