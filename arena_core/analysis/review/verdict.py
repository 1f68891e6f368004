"""Why a battle was lost, in a few sentences."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from arena_core.analysis.chronicle.clashes import Loss, biggest_clashes, body, region
from arena_core.analysis.review.model import MOST_MISTAKES, ReviewedMistake
from arena_core.analysis.review.words import points
from arena_core.chance.model import chance_for
from arena_core.chance.strength import Strength
from arena_core.records.schema import COLOURS, Colour, Record, other
from arena_core.text import clock

DECISIVE: Final = 0.10  # the cost from which one mistake can explain a loss
BEATEN: Final = 0.15  # a chance from which the battle is taken to be lost, if it never rises again
BEHIND: Final = 0.87  # a share of the enemy's figure
SHORT: Final = 0.95  # the share of the enemy's earnings below which they bear out a lower income
COLLAPSE: Final = 0.3
HELD: Final = 200  # ticks for which a chance must have stood, if a collapse is to start from it
WOBBLE: Final = 0.1  # how much lower it may have been in that time
POOR_ODDS: Final = 75
MINUTE: Final = 600
GAVE_UP: Final = {"resign": "resigned", "forfeit": "forfeited"}


class Position(NamedTuple):
    tick: int
    chance: float  # blue's
    strengths: tuple[Strength, Strength]


def verdict(
    record: Record, positions: Sequence[Position], mistakes: Sequence[ReviewedMistake], losses: Sequence[Loss]
) -> str:
    if record.end is None or not record.end.is_result:
        return f"The battle has no result, and stands at {clock(record.tick)}."
    loser, how = record.end.loser, GAVE_UP.get(record.end.reason)
    raced = bool(loser and record.end.reason == "hq" and _raced(loser, positions))
    sentences = [
        _lost(loser, positions, [m for m in mistakes if m.side == loser], raced)
        if loser
        else _drawn(positions),
        _handicap(record),
        _costliest_fight(record, losses, loser or "blue"),
        f"{loser.title()} {how} at {clock(record.end.tick)}." if loser and how else "",
    ]
    return " ".join(filter(None, sentences))


def _lost(loser: Colour, positions: Sequence[Position], mistakes: list[ReviewedMistake], raced: bool) -> str:
    worst = next(iter(mistakes), None)
    collapse = _collapse(loser, positions)
    alive = [position for position in positions if chance_for(loser, position.chance) > BEATEN]
    cause = _slow_cause(loser, [p for p in positions if not collapse or p.tick <= collapse[0].tick])
    if worst and worst.cost >= DECISIVE:
        said = f"{loser.title()} lost. Its worst mistake, at {clock(worst.tick)}, cost {points(worst.cost)}."
        said += f" It was also {cause}." if cause else ""
    elif cause:
        said = f"No single mistake: {loser} was {cause}."
    else:
        said = f"{loser.title()} lost a race." if raced else f"No single mistake explains {loser}'s loss."
    if raced:
        said += " Its HQ fell while most of its army was in the enemy's half."
    if not worst and not collapse and alive and positions[-1].tick - alive[-1].tick >= 2 * MINUTE:
        said += f" After {clock(alive[-1].tick)} its chance was too low for a mistake to cost much."
    if collapse:
        before, after = collapse
        fell = " to ".join(f"{chance_for(loser, position.chance):.0%}" for position in collapse)
        said += f" Its chance fell from {fell} between {clock(before.tick)} and {clock(after.tick)}"
        near = [mistake for mistake in mistakes if before.tick - MINUTE <= mistake.tick <= after.tick]
        is_sure = not near and len(mistakes) < MOST_MISTAKES  # A full list may have left one out.
        said += ", and nothing else that was tried in those rounds did clearly better." if is_sure else "."
    return said


def _raced(loser: Colour, positions: Sequence[Position]) -> bool:
    """Whether it ended with most of a good army far from home."""
    for last in positions[-1:]:
        ours, theirs = (last.strengths[COLOURS.index(side)] for side in (loser, other(loser)))
        return 2 * ours.advanced > ours.army and 2 * ours.army > theirs.army
    return False


def _handicap(record: Record) -> str:
    paid = [f"{side} earned {record.income[side]}%" for side in COLOURS if record.income[side] != 100]
    uneven = record.income["blue"] != record.income["red"]
    return f"By a handicap, {' and '.join(paid)} of the usual income." if uneven else ""


def _costliest_fight(record: Record, losses: Sequence[Loss], first: Colour) -> str:
    """An HQ has no price, and so is left out."""
    priced = [loss for loss in losses if body(record.rules, loss.kind).cost]
    for clash in biggest_clashes(priced, 1):
        costs = (
            f"{side} {cost:,} scrap" if (cost := clash.cost(side)) else f"{side} nothing"
            for side in (first, other(first))
        )
        tile = clash.at if first == "blue" else record.terrain.flip(*clash.at)
        where = region(record.terrain, tile, f"{first}'s", f"{other(first)}'s")
        return f"The costliest fight, {where} from {clock(clash.start)}, cost {' and '.join(costs)}."
    return ""


def _collapse(loser: Colour, positions: Sequence[Position]) -> tuple[Position, Position] | None:
    """The steepest fall within half a minute, from a level that it had held and never regained, if large."""
    chances = [chance_for(loser, position.chance) for position in positions]
    best_later = list(accumulate(reversed(chances), max))[::-1]

    def was_held(number: int) -> bool:
        first = bisect_right(positions, positions[number].tick - HELD, key=lambda position: position.tick) - 1
        return chances[number] - min(chances[max(0, first) : number + 1]) <= WOBBLE

    falls = [
        (chances[start] - best_later[stop], start, stop)
        for start in filter(was_held, range(len(positions)))
        for stop in range(start + 1, min(start + 31, len(positions)))
        if stop == start + 1 or positions[stop].tick - positions[start].tick <= MINUTE // 2
    ]
    fall, start, stop = max(falls, default=(0, 0, 0))
    return (positions[start], positions[stop]) if fall >= COLLAPSE else None


def _drawn(positions: Sequence[Position]) -> str:
    best = max(positions, key=lambda position: abs(position.chance - 0.5), default=None)
    if best is None or abs(best.chance - 0.5) < 0.25:
        return "A draw, in which neither side was ever far ahead."
    side, chance = ("blue", best.chance) if best.chance > 0.5 else ("red", 1 - best.chance)
    return f"A draw, although {side}'s chance was {chance:.0%} at {clock(best.tick)}."


def _slow_cause(loser: Colour, positions: Sequence[Position]) -> str:
    """What the loser had been short of for a minute or more, by the time that it was beaten.

    A cause is named only if the figures that are quoted with it bear it out.
    """
    alive = [n for n, position in enumerate(positions) if chance_for(loser, position.chance) > BEATEN]
    if not alive:
        return ""
    # A side can be beaten before the cause has had time to show in its figures.
    until = max(positions[alive[-1]].tick + MINUTE // 2, 3 * MINUTE)
    index = COLOURS.index(loser)
    sides = [(p.tick, p.strengths[index], p.strengths[1 - index]) for p in positions if p.tick <= until]
    now, ours, theirs = sides[-1]

    def since(short: list[bool]) -> int | None:
        """Where the stretch that runs up to now began, allowing for a few rounds in which it did not hold."""
        balance, best, start = 0, 0, now
        for (tick, _, _), held in zip(reversed(sides), reversed(short), strict=True):
            balance += 1 if held else -2
            if balance > best:
                best, start = balance, tick
        # The first minute's figures show the openers, and not yet how the sides play.
        return max(start, MINUTE) if now - start >= MINUTE else None

    if start := since([we.income < BEHIND * they.income for _, we, they in sides]):
        _, ours_then, theirs_then = next(side for side in sides if side[0] >= start)
        less, more = ours.earned - ours_then.earned, theirs.earned - theirs_then.earned
        if less < SHORT * more:
            earned = f"from then to {clock(now)} it earned {less:,} scrap to the enemy's {more:,}"
            return f"out-mined from {clock(start)}, and {earned}"
    armies = f"at {clock(now)} its army was worth {ours.army:,} scrap to the enemy's {theirs.army:,}"
    if ours.army < BEHIND * theirs.army:
        start = since([we.army < BEHIND * they.army for _, we, they in sides])
        return f"outnumbered from {clock(start)}, and {armies}" if start else ""
    if ours.odds < POOR_ODDS and (start := since([we.odds < POOR_ODDS for _, we, _ in sides])):
        return f"countered from {clock(start)}: {armies}, but had odds of {ours.odds / 100:.1f} to 1"
    return ""
