"""A battle as one side knew it, in its own frame: for a player that is to learn from it."""

from collections import Counter
from collections.abc import Iterator

from arena_core.analysis.chronicle.chronicler import follow
from arena_core.analysis.chronicle.clashes import Loss, biggest_clashes, place
from arena_core.analysis.chronicle.moment import tally
from arena_core.prompts.endings import how
from arena_core.records.schema import Colour, Record, Standing, other
from arena_core.sim.events import Event
from arena_core.text import clock, counted, one_line, quote

MOST_CLASHES = 6
MOST_STANDINGS = 6


def account(record: Record, colour: Colour) -> str:
    """Made only of what the side saw, what befell it, and what is public."""
    events = [event for side, event in follow(record).events if side == colour]
    ours, theirs = (record.openers.get(side) or "none" for side in (colour, other(colour)))
    trained = [event.kind for event in events if event.what == "made" and event.kind in record.rules.units]
    lines = [
        f"{_result(record, colour)} Map: {one_line(record.map)}. Your opener: {ours}; the enemy's: {theirs}.",
        _timed("You built", [e for e in events if e.what == "made" and e.kind in record.rules.buildings]),
        f"You trained: {tally(trained, 8)}.",
        _timed("Enemy kinds first seen", [event for event in events if event.what == "sighted"]),
        _timed("Your calldowns", [event for event in events if event.what == "called"]),
        _timed("Enemy calldowns", [event for event in events if event.what == "warning"]),
        *_standings(record, colour),
        *_clashes(record, colour, events),
        *_mistakes(record, colour),
    ]
    return "\n".join(line for line in lines if line)


def _result(record: Record, colour: Colour) -> str:
    if record.end is None or record.end.reason == "stopped":
        return f"The battle stands at {clock(record.tick)}."
    verdict = {colour: "You won", other(colour): "You lost", None: "You drew"}[record.end.winner]
    return f"{verdict} at {clock(record.end.tick)}, {how(record.end.reason)}."


def _timed(title: str, events: list[Event], most: int = 14) -> str:
    listed = [f"{event.kind} {clock(event.tick)}" for event in events[:most]]
    more = f" and {len(events) - most} more" if len(events) > most else ""
    return f"{title}: {', '.join(listed)}{more}." if events else ""


def _standings(record: Record, colour: Colour) -> Iterator[str]:
    stride = max(-(-len(record.timeline) // MOST_STANDINGS), 6)
    for sample in record.timeline[stride::stride]:
        own: Standing = getattr(sample, colour)
        yield (
            f"At {clock(sample.tick)} you had an army worth {own.army}, {own.scrap} scrap unspent, "
            f"income {own.income} a minute and {counted(own.uplinks, 'Uplink')}."
        )


def _clashes(record: Record, colour: Colour, events: list[Event]) -> Iterator[str]:
    owners = {"lost": colour, "killed": other(colour)}
    losses = (Loss.of(e, owners[e.what], (e.x, e.y), record.rules) for e in events if e.what in owners)
    for clash in biggest_clashes(losses, MOST_CLASHES):
        where = place(record.terrain, clash.at, "your", "the enemy's")
        yield (
            f"{clock(clash.start)} fight {where}: you lost {tally(clash.kinds(colour))}, "
            f"and saw the enemy lose {tally(clash.kinds(other(colour)))}."
        )
    if killers := Counter(event.note for event in events if event.what == "lost" and event.note):
        yield f"Your losses, by killer: {', '.join(f'{kind} {n}' for kind, n in killers.most_common(5))}."


def _mistakes(record: Record, colour: Colour) -> Iterator[str]:
    entries = [entry for entry in record.log if entry.side == colour]
    results = [result for entry in entries for result in entry.results]
    if refusals := Counter(result.message for result in results if not result.ok):
        commonest = ", ".join(f"{quote(message, 100)} x{n}" for message, n in refusals.most_common(3))
        yield f"{refusals.total()} of your {len(results)} orders were refused; most often {commonest}."
    if faults := Counter(fault for entry in entries for fault in entry.faults):
        yield f"Your faults: {', '.join(f'{one_line(fault)} x{n}' for fault, n in faults.most_common())}."
    if notes := next((entry.notes for entry in reversed(entries) if entry.notes), ""):
        yield f"Your last notes: {quote(notes, 400)}"
