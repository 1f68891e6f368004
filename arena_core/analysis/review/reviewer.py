"""Reviewing one battle, from its replay to its verdict."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import Final

from arena_core.analysis.chronicle import Chronicler
from arena_core.analysis.habits import Habits
from arena_core.analysis.habits.rounds import RoundWatcher, SeenRound, does_not_replay
from arena_core.analysis.review.deeds import deeds
from arena_core.analysis.review.evidence import described
from arena_core.analysis.review.history import history_of
from arena_core.analysis.review.model import Review
from arena_core.analysis.review.omissions import omissions
from arena_core.analysis.review.search import Runner, find_mistakes, in_this_process, to_name
from arena_core.analysis.review.suspects import Suspect
from arena_core.analysis.review.verdict import Position, verdict
from arena_core.chance.model import chance_for, why_uncalibrated, win_chance
from arena_core.chance.strength import strengths
from arena_core.fitted import fitted
from arena_core.records.identity import digest
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Colour, Record

METHOD: Final = 5  # Raise it when a review would come out differently, so that stored ones are made again.


def review(record: Record, run: Runner = in_this_process, sides: Collection[Colour] = COLOURS) -> Review:
    """It is the same however `run` shares out the work. Only `sides` are searched for mistakes."""
    watcher, chronicler, replay, positions = RoundWatcher(record), Chronicler(record), Replay(record), []
    for world in replay.ticks():
        if replay.diverged is not None:
            raise does_not_replay(record, replay.diverged)
        watcher.see(world)
        chronicler.see(world)
        if world.tick % record.round == 0 or world.reason:
            positions.append(Position(world.tick, win_chance(world), strengths(world)))
    ticks = [position.tick for position in positions]

    def chances(side: Colour, tick: int) -> float:
        return chance_for(side, positions[bisect_right(ticks, tick) - 1].chance)

    text, mistakes = record.model_dump_json(), []
    found = find_mistakes(text, {side: suspects(watcher.rounds[side]) for side in sides}, chances, run)
    for finding in to_name(found):
        seen = next(seen for seen in watcher.rounds[finding.side] if seen.tick == finding.suspect.tick)
        mistakes.append(described(finding, seen, history_of(text)))
    before_the_end = [position for position in positions if position.tick < record.tick]
    return Review(
        source=source_of(record),
        uncalibrated=why_uncalibrated(record),
        verdict=verdict(record, before_the_end, mistakes, chronicler.losses()),
        chance=[(position.tick, round(position.chance, 3)) for position in positions],
        mistakes=mistakes,
        habits={side: Habits.of(rounds).figures() for side, rounds in watcher.rounds.items()},
    )


def suspects(rounds: Sequence[SeenRound]) -> list[Suspect]:
    """No two are told alike, so that a stored mistake leads back to one."""
    return [*{(one.tick, one.deed): one for one in (*deeds(rounds), *omissions(rounds))}.values()]


def source_of(record: Record) -> str:
    """What a review of this record depends on."""
    end = record.end and record.end.model_dump()
    return digest(METHOD, fitted("chance"), record.created, record.sim, record.tick, record.hashes, end)
