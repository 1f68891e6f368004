"""A recorded battle, ready to be taken up at any round."""

from functools import lru_cache
from typing import Final

from arena_core.battle.copying import copy_of
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Record
from arena_core.sim.commands import Command
from arena_core.sim.step import step
from arena_core.sim.world import World

CLOSEST: Final = 100  # ticks between the worlds that are kept
MOST_WORLDS: Final = 120


class History:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.commands: dict[int, list[list[Command]]] = {}  # by tick, blue's and red's
        for tick, colour, commands in record.turns:
            self.commands.setdefault(tick, [[], []])[COLOURS.index(colour)] += commands
        self._stride = max(CLOSEST, record.tick // MOST_WORLDS)
        self._replay = Replay(record).ticks()
        self._worlds: list[World] = []

    def world_at(self, tick: int) -> World:
        """A copy, which is the caller's to change."""
        while len(self._worlds) <= tick // self._stride:
            if (reached := next(self._replay)).tick % self._stride == 0:
                self._worlds.append(copy_of(reached))
        world = copy_of(self._worlds[tick // self._stride])
        while world.tick < tick:
            step(world, self.commands.get(world.tick) or [[], []])
        return world


@lru_cache(maxsize=1)
def history_of(record: str) -> History:
    """From a record's JSON, so that a worker replays it once however many jobs it is sent."""
    return History(Record.model_validate_json(record))
