"""Searching a large position in parts: each fight is rehearsed alone, and the best are put together."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import zip_longest
from random import Random
from typing import Final, NamedTuple

from arena_core.drills.kit.plans import Numbered, Orders, Plan, merged
from arena_core.drills.kit.reference import Reference

BEAM: Final = 200  # sets of tasks kept


class Task(NamedTuple):
    gain: int  # over doing nothing
    things: frozenset[int]  # of both sides, which no other task may then use
    plan: Plan


def task(reference: Reference, things: Iterable[Numbered], plans: Iterable[Plan], idle: int = 0) -> Task:
    """The best of these plans, when only these things take part. `idle` is what doing nothing earns there."""
    only = frozenset(thing.id for thing in things)
    plan = max(plans, key=lambda plan: reference.points(plan, only))
    return Task(reference.points(plan, only) - idle, only, plan)


def improved(reference: Reference, old: Task, changes: Sequence[Plan], trials: int) -> Task:
    plan = refined(reference, old.plan, changes, trials, old.things)
    more = reference.points(plan, old.things) - reference.points(old.plan, old.things)
    return Task(old.gain + more, old.things, plan)


def packings(tasks: Iterable[Task], most: int) -> list[list[Task]]:
    """The sets of tasks that gain most and share nothing, the best first."""
    beam: dict[frozenset[int], tuple[int, list[Task]]] = {frozenset(): (0, [])}
    for new in sorted((new for new in tasks if new.gain > 0), key=lambda new: -new.gain):
        for used, (gain, chosen) in list(beam.items()):
            if used.isdisjoint(new.things) and gain + new.gain > beam.get(used | new.things, (0, []))[0]:
                beam[used | new.things] = gain + new.gain, [*chosen, new]
        if len(beam) > 2 * BEAM:  # A small set is kept for the room that it leaves.
            beam = dict(nlargest(BEAM, beam.items(), key=lambda item: item[1][0] / (len(item[0]) + 9)))
    return [chosen for _, chosen in nlargest(most, beam.values(), key=lambda packing: packing[0])]


def together(tasks: Iterable[Task]) -> Plan:
    return merged(task.plan for task in tasks)


def refined(
    reference: Reference,
    plan: Plan,
    changes: Sequence[Plan],
    trials: int,
    only: frozenset[int] = frozenset(),
) -> Plan:
    """Tries `trials` changes, each of which gives some units new orders, and keeps those that gain."""
    for change in Random(0).sample(changes, min(trials, len(changes))):
        plan = max(plan, overridden(plan, change), key=lambda plan: reference.points(plan, only))
    return plan


def overridden(plan: Plan, change: Plan) -> Plan:
    """An order's verb must be its first key."""
    nothing: Orders = []
    return [[*_without(old, new), *new] for old, new in zip_longest(plan, change, fillvalue=nothing)]


def _without(orders: Orders, newer: Orders) -> Orders:
    taken = [unit for order in newer for unit in next(iter(order.values()))]
    kept = []
    for order in orders:
        verb, units = next(iter(order.items()))
        if not isinstance(units, list):
            kept.append(order)
        elif left := [unit for unit in units if unit not in taken]:
            kept.append(order | {verb: left})
    return kept
