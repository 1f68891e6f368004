"""One tick."""

from arena_core.sim.calldowns import strike
from arena_core.sim.capture import capture
from arena_core.sim.commands import Command
from arena_core.sim.construct import construct
from arena_core.sim.drops import supply
from arena_core.sim.fight import bury, fight
from arena_core.sim.harvest import count_takings, harvest
from arena_core.sim.move import move
from arena_core.sim.obey import obey
from arena_core.sim.produce import produce
from arena_core.sim.reveal import reveal
from arena_core.sim.scale import BEAT
from arena_core.sim.tactics import decide
from arena_core.sim.world import World


def step(world: World, commands: list[list[Command]]) -> None:
    """Advance one tick. In each phase both sides decide from the same state, so neither goes first."""
    blue, red = world.sides
    if blue.events or blue.shots or blue.blasts or red.events or red.shots or red.blasts:
        for side in blue, red:
            side.events, side.shots, side.blasts = [], [], []
    if commands[0] or commands[1]:
        obey(world, commands)
    construct(world, commands)
    produce(world)
    if world.tick % BEAT == 0:
        harvest(world)
        decide(world)
        capture(world)
        supply(world)
    move(world)
    fight(world)
    if blue.strikes or red.strikes:
        strike(world)
    if blue.dying or red.dying:
        bury(world)
    world.tick += 1
    if blue.quit or red.quit or not blue.vitals or not red.vitals:
        _judge(world)
    elif world.tick >= world.max_ticks:
        world.reason = "time"
    if world.tick % BEAT == 0 or world.reason:
        reveal(world)
        count_takings(world)
    if blue.events or red.events:
        # The order in which they arose would tell the colours apart.
        blue.events.sort()
        red.events.sort()


def _judge(world: World) -> None:
    beaten = [side.quit or ("" if side.vitals else "hq") for side in world.sides]
    world.reason = max(beaten)
    world.winner = -1 if all(beaten) else beaten.index("")
