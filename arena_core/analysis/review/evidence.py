"""A finding in words: what the side did, what it knew, and what the fog kept from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist
from statistics import fmean
from typing import Final

from arena_core.analysis.chronicle.clashes import place
from arena_core.analysis.chronicle.moment import tally
from arena_core.analysis.habits.rounds import SeenRound
from arena_core.analysis.habits.situations import REACH
from arena_core.analysis.review.history import History
from arena_core.analysis.review.model import GivenOrder, ReviewedMistake
from arena_core.analysis.review.search import Finding
from arena_core.analysis.review.suspects import listed
from arena_core.records.schema import COLOURS, Entry
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import TILE
from arena_core.sim.step import step
from arena_core.sim.things import Thing
from arena_core.sim.world import Side
from arena_core.text import TICKS_PER_SECOND, counted

AFTERMATH: Final = 450  # ticks
FRESH_NOTES: Final = 300  # ticks after which a side's notes no longer say what it was thinking


def described(finding: Finding, seen: SeenRound, history: History) -> ReviewedMistake:
    record, side, suspect = history.record, finding.side, finding.suspect
    number, alternative = record.round_at(suspect.tick), suspect.alternative
    entries = [entry for entry in record.log if entry.side == side and entry.round <= number]
    entry = entries[-1] if entries and entries[-1].round == number else None
    played, instead = (fmean(outcome[n] for outcome in finding.outcomes) for n in (0, 1))
    after, hidden = _aftermath(finding, seen, history)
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


def _aftermath(finding: Finding, seen: SeenRound, history: History) -> tuple[str, str]:
    """What really became of the units concerned, and whether the side had seen what destroyed them."""
    suspect = finding.suspect
    world = history.world_at(suspect.tick)
    side = world.sides[COLOURS.index(finding.side)]
    ours = [thing for number in sorted(suspect.units) if (thing := side.things.get(number))]
    attackers: dict[int, dict[int, Thing]] = {unit.id: {} for unit in ours}  # of each, by id
    lost_by_foe, alive = 0, ours
    while alive and world.tick < min(suspect.tick + AFTERMATH, history.record.tick):
        step(world, history.commands.get(world.tick) or [[], []])
        for unit in alive:
            if unit.hit_by and unit.hit_at >= suspect.tick:
                attackers[unit.id][unit.hit_by.id] = unit.hit_by
        lost_by_foe += _lost_near(side, alive)
        alive = [unit for unit in alive if unit.hp > 0]
    if not (lost := [unit for unit in ours if unit.hp <= 0]):
        return "", ""
    fell = place(world.map, _middle([side.board.xy(unit.tile) for unit in lost]), "its own", "the enemy's")
    foes = f"{lost_by_foe:,} scrap" if lost_by_foe else "nothing"
    where = f"mainly {fell}" if len(lost) > 1 else fell
    after = (
        f" Within {AFTERMATH // TICKS_PER_SECOND} s it had lost {len(lost)} of those units, worth "
        f"{_cost(lost):,} scrap, {where}, and the enemy had lost {foes} near them."
    )
    killers = {number: thing for unit in lost for number, thing in attackers[unit.id].items()}
    return after, fog_hid([thing.kind for thing in killers.values()], seen)


def _middle(tiles: list[tuple[int, int]]) -> tuple[int, int]:
    return min(tiles, key=lambda tile: sum(dist(tile, other) for other in tiles))


def _lost_near(side: Side, units: list[Thing]) -> int:
    """The scrap that this side's enemy lost in the last tick, within reach of these units."""
    world = side.world
    return sum(
        world.kinds[event.kind].cost
        for event in side.foe.events
        if event.what == "lost"
        and any(
            dist(world.map.flip(event.x, event.y), (one.x / TILE, one.y / TILE)) <= REACH for one in units
        )
    )


def fog_hid(attackers: Sequence[Kind], seen: SeenRound) -> str:
    """It goes by kind and number, since one wasp is as good a warning as another."""
    known = Counter(enemy.kind.name for enemy in [*seen.known, *seen.view.enemy_buildings])
    expected: list[Kind] = []
    hidden: list[Kind] = []
    for kind in attackers:
        known[kind.name] -= 1
        (expected if known[kind.name] >= 0 or kind.vital else hidden).append(kind)
    knew_of, more = (tally(kind.name for kind in kinds) for kinds in (expected, hidden))
    if not attackers:
        return ""
    if not hidden:
        return f"The fog hid nothing: those that it lost were hit by {knew_of}, and it knew of as many."
    if not expected:
        return f"The fog hid what hit those that it lost: {more}."
    is_most = sum(kind.cost for kind in hidden) > sum(kind.cost for kind in expected)
    blame = "The fog hid most" if is_most else "It knew of most"
    return f"{blame} of what hit those that it lost. Known: {knew_of}. Beyond that: {more}."


def _cost(things: Iterable[Thing]) -> int:
    return sum(thing.kind.cost for thing in things)
