"""How a battle ended and when it was decided, from its record alone."""

from arena_core.analysis.chronicle.moment import Moment
from arena_core.prompts.drill import drill_result
from arena_core.prompts.endings import why
from arena_core.records.schema import Colour, Record, Sample, Standing, other
from arena_core.text import clock

WINDOW = 3  # samples, which are ten seconds apart
LEVEL = 0.1  # a lead, as a share of both sides' strength, that decides nothing
DECISIVE = 0.35
VITAL_WORTH = 10  # scrap for each percent of a side's HQ, which has no price of its own


def ending(record: Record) -> Moment | None:
    end = record.end
    if end is None:
        return None
    if record.drill:
        return Moment(end.tick, end.tick, "ending", None, None, f"Blue scored {drill_result(record.drill)}.")
    verdict = f"{end.winner.title()} won" if end.winner else "A draw"
    text = f"{verdict}: {why(end.reason, end.loser, bool(record.rules.start.buildings))}."
    return Moment(end.tick, end.tick, "ending", end.winner, None, text)


def turning_point(record: Record) -> Moment | None:
    """The half minute in which the winner gained most, between the last level moment and a decisive lead."""
    samples = record.timeline
    if record.end is None or (winner := record.end.winner) is None or len(samples) < 2:
        return None
    leads = [_lead(record, sample, winner) for sample in samples]
    last = len(samples) - 1
    level = max((n for n in range(last) if leads[n] <= LEVEL), default=0)
    decided = next((n for n in range(level + 1, last) if leads[n] >= DECISIVE), last)
    spans = [(n, min(n + WINDOW, last)) for n in range(max(level - WINDOW + 1, 0), decided)]
    start, stop = max(spans, key=lambda span: leads[span[1]] - leads[span[0]])
    if leads[stop] - leads[start] < LEVEL / 2:
        return None  # Such as a side that resigned on equal terms.
    # Begin where the lead began to move, since that is the round to read.
    while (leads[start + 1] - leads[start]) * 8 < leads[stop] - leads[start] and start + 1 < stop:
        start += 1
    before, after = samples[start], samples[stop]
    won, lost = (
        f"{getattr(before, side).worth(record.rules):,} to {getattr(after, side).worth(record.rules):,}"
        for side in (winner, other(winner))
    )
    text = (
        f"Turning point: by {clock(after.tick)} {other(winner)}'s units and buildings went from {lost} "
        f"scrap's worth, and {winner}'s from {won}."
    )
    return Moment(before.tick, after.tick, "turning_point", winner, None, text)


def _lead(record: Record, sample: Sample, side: Colour) -> float:
    standings: list[Standing] = [getattr(sample, side), getattr(sample, other(side))]
    ours, theirs = (standing.worth(record.rules) + standing.hq * VITAL_WORTH for standing in standings)
    return (ours - theirs) / max(ours + theirs, 1)
