"""Running a record's commands again, and checking that the same battle comes out."""

from collections.abc import Iterator
from typing import NamedTuple

from arena_core.records.checkpoints import ending, is_checkpoint
from arena_core.records.schema import COLOURS, IMPOSED, Record
from arena_core.sim.commands import Command
from arena_core.sim.hashing import digest
from arena_core.sim.start import deploy, new_world
from arena_core.sim.step import step
from arena_core.sim.world import World
from arena_core.staged.points import scored
from arena_core.staged.setting_out import set_out
from arena_core.text import clock


class Divergence(NamedTuple):
    tick: int
    message: str


def _first_world(record: Record, mirror: bool) -> World:
    setting = record.rules, record.terrain, record.seed, record.round, record.max_ticks
    if record.drill is None:
        return new_world(*setting)
    set_out(world := World(*setting), record.drill.position, mirror)
    return world


class Replay:
    """With `mirror`, blue's commands are given to the world's second side and red's to its first."""

    def __init__(self, record: Record, mirror: bool = False) -> None:
        self.record = record
        self.world = _first_world(record, mirror)
        self.diverged: int | None = None  # the first tick whose hashes differ
        self._colours = COLOURS[::-1] if mirror else COLOURS
        self._deployed = False

    def ticks(self) -> Iterator[World]:
        """The world at tick 0 and after each tick. Given a longer `record` of the battle, it goes on."""
        record, world = self.record, self.world
        if not record.openers:
            return
        hashes = {tick: {"blue": blue, "red": red} for tick, blue, red in record.hashes}
        turns: dict[int, list[list[Command]]] = {}
        for tick, colour, commands in record.turns:
            turns.setdefault(tick, [[], []])[self._colours.index(colour)] += commands
        while not self._deployed or (world.tick < record.tick and not world.reason):
            if self._deployed:
                step(world, turns.get(world.tick) or [[], []])
            else:
                deploy(
                    world,
                    [record.openers[c] for c in self._colours],
                    [record.income[c] for c in self._colours],
                )
                self._deployed = True
            # A drill's ending takes the place of the world's own, which is mostly the time limit.
            is_due = bool(world.reason) == bool(record.drill)
            if (end := record.end) and end.tick == world.tick and end.reason in IMPOSED and is_due:
                world.reason, world.winner = end.reason, self._colours.index(end.winner) if end.winner else -1
            if self.diverged is None and (is_checkpoint(world) or world.tick in hashes):
                found = {
                    colour: digest(side) for colour, side in zip(self._colours, world.sides, strict=True)
                }
                if found != hashes.get(world.tick):
                    self.diverged = world.tick
            yield world


def check(record: Record, mirror: bool = False) -> Divergence | None:
    replay = Replay(record, mirror)
    for _ in replay.ticks():
        if replay.diverged is not None:
            return Divergence(replay.diverged, f"diverges at {clock(replay.diverged)}: the hashes differ")
    tick = replay.world.tick
    beyond = any(hashes[0] > tick for hashes in record.hashes) or any(
        turn[0] >= tick for turn in record.turns
    )
    if tick != record.tick or beyond or ending(replay.world, mirror) != record.end:
        return Divergence(tick, f"diverges at {clock(tick)}: the battle does not end as the record says")
    if record.drill and record.end and record.drill != scored(record.drill, replay.world.sides[mirror]):
        return Divergence(tick, f"diverges at {clock(tick)}: the drill does not score as the record says")
    if record.rules.fingerprint() != record.sim:
        return Divergence(0, "diverges at 0:00: its rules are not those that its fingerprint names")
    return None
