"""Playing on from a round, after what a side really did or after an alternative.

For the alternative's span, both sides give the orders that they really gave, but for what it changes. A
commander that took over at once would undo a bad order before it had done any harm. After the span, the
same commanders play both sides.
"""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from arena_core.analysis.review.alternatives import Alternative
from arena_core.analysis.review.history import History, history_of
from arena_core.chance.model import chance_for, win_chance
from arena_core.orders.placement import place
from arena_core.players.commander import Commander
from arena_core.records.schema import COLOURS, Colour
from arena_core.sim.commands import Command
from arena_core.sim.construct import is_ready
from arena_core.sim.events import Event
from arena_core.sim.step import step
from arena_core.sim.world import World
from arena_core.view.look import view_of
from arena_core.view.model import Observation

PERSONALITY: Final = "balanced"
HORIZON: Final = 900  # ticks
# The chance is the mean at those of these that are past the span. Late ones alone are mostly later luck.
SCORED: Final = range(400, HORIZON + 1, 100)
GLANCE: Final = 100  # ticks past the span, for a first look with no commanders
MOST_LAG: Final = 15  # ticks by which a seed delays a side's real orders, so that luck falls differently


class PlayOut(NamedTuple):
    """One job. A seed of None is a first look, with no commanders and no change of luck."""

    record: str  # as JSON
    side: Colour
    tick: int
    alternative: Alternative
    seed: int | None


def try_out(job: PlayOut) -> tuple[float, float]:
    """The side's chance after what it really did, and after the alternative. A first look has only that."""
    history = history_of(job.record)
    start, span = job.tick, job.alternative.span
    scored = [span + GLANCE] if job.seed is None else [after for after in SCORED if after >= span]

    def score(changed: bool) -> float:
        world, chances = history.world_at(start), []
        for commands in _commands(history, world, job, changed, start + scored[-1]):
            step(world, commands)
            if world.tick - start in scored:
                chances.append(win_chance(world))
        chances += [win_chance(world) for _ in scored[len(chances) :]]  # The battle has ended.
        return chance_for(job.side, fmean(chances))

    return 0.0 if job.seed is None else score(changed=False), score(changed=True)


def alternative_commands(history: History, world: World, job: PlayOut) -> Iterator[list[list[Command]]]:
    """Both sides' commands for each tick of the alternative, for a caller that steps the world."""
    return _commands(history, world, job, True, history.record.max_ticks)


def _commands(
    history: History, world: World, job: PlayOut, changed: bool, until: int
) -> Iterator[list[list[Command]]]:
    ours, alternative = COLOURS.index(job.side), job.alternative
    # By role and not by colour, so that swapping the colours changes no review.
    dice = [Random(f"review {job.seed} {index == ours}") for index in (0, 1)]
    lags = [0 if job.seed is None else rng.randrange(MOST_LAG + 1) for rng in dice]
    commanders = [Commander(PERSONALITY, "normal", rng) for rng in dice]
    news: list[list[Event]] = [[], []]
    handover = until if job.seed is None else job.tick + alternative.span
    while world.tick < until and not world.reason:
        tick = world.tick
        if tick < handover:
            commands = [_taped(history, job, index, tick - lags[index]) for index in (0, 1)]
            if changed and tick < job.tick + alternative.span + lags[ours]:
                commands[ours] = _instead(world, job) + alternative.edit(commands[ours])
        else:
            commands = [_commanded(commanders[index], news[index], world, index) for index in (0, 1)]
        for index, side in enumerate(world.sides):
            if is_ready(side):
                commands[index].append(place(view_of(world, index)))
        yield commands


def _taped(history: History, job: PlayOut, index: int, tick: int) -> list[Command]:
    """Giving up is left out, unless it is the very thing that is being tried."""
    if tick < job.tick or tick not in history.commands:
        return []
    return [
        command
        for command in history.commands[tick][index]
        if command.do not in ("place", "resign", "forfeit")
        or (COLOURS[index] == job.side and command in job.alternative.without)
    ]


def _instead(world: World, job: PlayOut) -> list[Command]:
    first, alternative = world.tick == job.tick, job.alternative
    if world.tick % world.round_ticks or not (alternative.each_round or (first and alternative.orders)):
        return []
    return alternative.give(view_of(world, COLOURS.index(job.side)), first)[1]


def _commanded(commander: Commander, news: list[Event], world: World, index: int) -> list[Command]:
    news += world.sides[index].events
    if world.tick % commander.every:
        return []
    view = view_of(world, index)
    commander.take_turn(Observation(view, 1, 1, news, [], ""))
    news.clear()
    return list(commander.act(view))
