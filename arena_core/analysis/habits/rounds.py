"""A battle round by round, as each side saw it."""

from collections import defaultdict
from dataclasses import dataclass, field

from arena_core.errors import BadInput
from arena_core.players.commander.intel import Intel
from arena_core.records.replay import Replay
from arena_core.records.schema import COLOURS, Colour, Record
from arena_core.sim.commands import Command
from arena_core.sim.events import Event
from arena_core.sim.world import World
from arena_core.text import clock, one_line
from arena_core.view.look import view_of
from arena_core.view.model import Enemy, Own, View


@dataclass(slots=True)
class SeenRound:
    view: View  # as the round opened
    known: list[Enemy]  # the enemy's fighters that it had seen, and not seen die
    commands: list[Command]  # that it gave in the round
    events: list[Event] = field(default_factory=list)
    landings: list[View] = field(default_factory=list)  # its views just as an enemy calldown came down

    @property
    def tick(self) -> int:
        return self.view.tick

    @property
    def army(self) -> list[Own]:
        return army_of(self.view)


def army_of(view: View) -> list[Own]:
    return [unit for unit in view.units if unit.kind.in_army and not unit.anchored and unit.order != "aboard"]


class RoundWatcher:
    """Rides along on a replay. A branch's rounds begin where its players took over."""

    def __init__(self, record: Record) -> None:
        if record.drill:
            raise BadInput(f"{one_line(record.id)} is a drill, which has a score in place of a review.")
        self.rounds: dict[Colour, list[SeenRound]] = {colour: [] for colour in COLOURS}
        self._record = record
        self._intel = {colour: Intel() for colour in COLOURS}
        self._commands: dict[tuple[Colour, int], list[Command]] = defaultdict(list)
        for tick, colour, commands in record.turns:
            self._commands[colour, record.round_at(tick)] += [c for c in commands if c.do != "place"]

    def see(self, world: World) -> None:
        record = self._record
        if record.branch and world.tick < record.branch.tick:
            return
        for index, colour in enumerate(COLOURS):
            side, rounds, intel = world.sides[index], self.rounds[colour], self._intel[colour]
            if rounds and side.events:
                rounds[-1].events += side.events
                intel.hear(side.events)
            if world.tick % record.round == 0 and world.tick < record.tick:
                intel.look(view := view_of(world, index))
                rounds.append(
                    SeenRound(view, intel.army, self._commands[colour, record.round_at(world.tick)])
                )
            if rounds and any(strike.lands == world.tick + 1 for strike in side.foe.strikes):
                rounds[-1].landings.append(view_of(world, index))


def seen_rounds(record: Record) -> dict[Colour, list[SeenRound]]:
    watcher, replay = RoundWatcher(record), Replay(record)
    for world in replay.ticks():
        if replay.diverged is not None:
            raise does_not_replay(record, replay.diverged)
        watcher.see(world)
    return watcher.rounds


def does_not_replay(record: Record, tick: int) -> BadInput:
    return BadInput(
        f"{one_line(record.id)} diverges from its record at {clock(tick)}, so it cannot be reviewed."
    )
