"""A finding in words: what the side did, what it knew, and what the fog kept from it."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from arena_core.analysis.chronicle.moment import tally
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.review.history import History
from arena_core.analysis.review.model import GivenOrder, ReviewedMistake
from arena_core.analysis.review.search import Finding
from arena_core.analysis.review.suspects import listed
from arena_core.records.schema import COLOURS, Entry
from arena_core.sim.step import step
from arena_core.sim.things import Thing
from arena_core.text import TICKS_PER_SECOND, counted

AFTERMATH: Final = 450  # ticks
FRESH_NOTES: Final = 300  # ticks after which a side's notes no longer say what it was thinking


def described(finding: Finding, seen: SeenRound, history: History) -> ReviewedMistake:
    record, side, suspect = history.record, finding.side, finding.suspect
    number, alternative = record.round_at(suspect.tick), suspect.alternative
    entries = [entry for entry in record.log if entry.side == side and entry.round <= number]
    entry = entries[-1] if entries and entries[-1].round == number else None
    played, instead = (fmean(outcome[n] for outcome in finding.outcomes) for n in (0, 1))
    after, hidden = _aftermath(finding, history)
    return ReviewedMistake(
        side=side,
        round=number,
        tick=suspect.tick,
        kind=suspect.kind,
        cost=round(finding.cost, 3),
        margin=round(finding.error, 3),
        text=f"{side.title()} {suspect.deed}.{after} {alternative.text.capitalize()} did better.",
        orders=[
            GivenOrder(order=order, ok=result.ok, message=result.message)
            for order, result in (zip(entry.orders, entry.results, strict=False) if entry else ())
        ],
        saw=_saw(seen) + ("" if entry else " It was waiting, and had no turn in this round."),
        hidden=hidden,
        notes=_notes_since(record.round_at(max(0, suspect.tick - FRESH_NOTES)), entries),
        radio=entry.radio if entry else "",
        alternative=f"{alternative.text}, for {alternative.span // TICKS_PER_SECOND} s",
        alternative_orders=alternative.give(seen.view, first=True)[0],
        played=round(played, 3),
        instead=round(instead, 3),
    )


def _notes_since(first: int, entries: Sequence[Entry]) -> str:
    """Its latest notes, if it wrote them in this round or later. Each turn's entry repeats the last."""
    latest = next((entry.notes for entry in reversed(entries) if entry.notes), "")
    return "" if any(entry.notes == latest and entry.round < first for entry in entries) else latest


def _saw(seen: SeenRound) -> str:
    view = seen.view
    in_sight = [enemy for enemy in view.enemies if enemy.kind.armed]
    ids = {enemy.id for enemy in in_sight}
    earlier = [enemy for enemy in seen.known if enemy.id not in ids]
    miners = counted(sum(unit.kind.mines for unit in view.units), "harvester")
    army = f"an army of {listed(seen.army)}" if seen.army else "no army"
    return (
        f"It had {view.scrap:,} scrap, {miners} and {army}. "
        + (f"In sight: {listed(in_sight)}." if in_sight else "No enemy fighter was in sight.")
        + (f" Seen earlier: {listed(earlier)}." if earlier else "")
    )


def _aftermath(finding: Finding, history: History) -> tuple[str, str]:
    """What really became of the units concerned, and whether the side had seen those that hit them."""
    suspect = finding.suspect
    world = history.world_at(suspect.tick)
    side = world.sides[COLOURS.index(finding.side)]
    ours = [thing for number in sorted(suspect.units) if (thing := side.things.get(number))]
    known = {thing.id for thing in side.foe.things.values() if thing.contact or thing.kind.vital}
    attackers: dict[int, Thing] = {}
    lost_by_foe = 0
    while ours and world.tick < min(suspect.tick + AFTERMATH, history.record.tick):
        step(world, history.commands.get(world.tick) or [[], []])
        attackers |= {
            unit.hit_by.id: unit.hit_by for unit in ours if unit.hit_by and unit.hit_at >= suspect.tick
        }
        lost_by_foe += sum(world.kinds[event.kind].cost for event in side.foe.events if event.what == "lost")
    if not (lost := [unit for unit in ours if unit.hp <= 0]):
        return "", ""
    after = (
        f" Within {AFTERMATH // TICKS_PER_SECOND} s it had lost {len(lost)} of them, worth {_cost(lost):,} "
        f"scrap, and the enemy {lost_by_foe:,} scrap in all."
    )
    seen = [thing for number, thing in attackers.items() if number in known]
    unseen = [thing for number, thing in attackers.items() if number not in known]
    if not unseen:
        return after, "The fog hid nothing: it had seen every enemy that then hit them." if seen else ""
    names = [tally(thing.kind.name for thing in things) for things in (unseen, seen)]
    blame = "The fog hid most" if _cost(unseen) > _cost(seen) else "It had seen most"
    return after, f"{blame} of what then hit them. Never seen before: {names[0]}. Already seen: {names[1]}."


def _cost(things: list[Thing]) -> int:
    return sum(thing.kind.cost for thing in things)
