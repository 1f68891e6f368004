"""What a record keeps of the world as it goes: hashes, the timeline, and the ending."""

from collections import Counter
from typing import Final

from arena_core.records.schema import COLOURS, Colour, End, Reason, Record, Sample, Standing
from arena_core.sim.harvest import income_of
from arena_core.sim.hashing import digest
from arena_core.sim.scale import SCRAP
from arena_core.sim.world import Side, World

EVERY: Final = 100  # ticks


def is_checkpoint(world: World) -> bool:
    return world.tick % EVERY == 0 or bool(world.reason)


def mark(record: Record, world: World) -> None:
    """Bring the record up to this tick."""
    blue, red = world.sides
    record.tick = world.tick
    record.end = ending(world)
    if is_checkpoint(world):
        record.hashes.append((world.tick, digest(blue), digest(red)))
        record.timeline.append(Sample(tick=world.tick, blue=standing(blue), red=standing(red)))


def impose(record: Record, world: World, reason: Reason, winner: Colour | None) -> None:
    """End a battle between two rounds, for a reason that is not the world's."""
    is_marked = is_checkpoint(world)
    world.reason, world.winner = reason, COLOURS.index(winner) if winner else -1
    if is_marked:
        record.end = ending(world)
    else:
        mark(record, world)


def ending(world: World, mirror: bool = False) -> End | None:
    if not world.reason:
        return None
    winner = COLOURS[world.winner ^ mirror] if world.winner >= 0 else None
    return End.model_validate({"tick": world.tick, "winner": winner, "reason": world.reason})


def standing(side: Side) -> Standing:
    vital = [thing for thing in side.things.values() if thing.kind.vital]
    vital = [thing for thing in vital if thing.kind.size] or vital
    return Standing(
        army=sum(unit.kind.cost for unit in side.units if unit.kind.in_army),
        scrap=side.scrap // SCRAP,
        income=income_of(side),
        units=Counter(unit.kind.name for unit in side.units),
        buildings=sum(building.kind.cost for building in side.buildings),
        uplinks=sum(uplink.owner == 1 for uplink in side.uplinks),
        hq=sum(thing.health() for thing in vital) // len(vital) if vital else 0,
    )
