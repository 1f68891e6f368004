"""When harvesters take fright, and which fields they keep away from. Judged from what their side knows."""

from typing import Final

from arena_core.sim.scale import BEAT
from arena_core.sim.things import HARVEST, Thing
from arena_core.sim.world import Side

FRIGHT: Final = 30  # ticks for which a harvester runs before it thinks of work again


def sound_alarm(side: Side) -> None:
    """A harvester that is shot at runs, with its neighbours. A raid lasts while its raiders are seen."""
    world = side.world
    for field, until in list(side.raids.items()):
        x, y = side.board.centre(side.board.fields[field][0])
        if threatened(side, x, y):
            side.raids[field] = world.tick + world.flee_ticks
        elif until <= world.tick:
            del side.raids[field]
    since = world.tick - BEAT
    for unit in side.units:
        if unit.hit_at >= since and unit.order == HARVEST and unit.hit_by is not None:
            _raid(side, unit)


def _raid(side: Side, victim: Thing) -> None:
    world, near = side.world, side.world.help
    for unit in side.units:
        dx, dy = unit.x - victim.x, unit.y - victim.y
        if unit.order == HARVEST and dx * dx + dy * dy <= near * near:
            # Its field is shunned even if the raiders lie on the road to it.
            if unit.mine >= 0:
                side.raids[side.board.field_of[unit.mine]] = world.tick + world.flee_ticks
            unit.flees_until = world.tick + FRIGHT
            unit.mine = -1


def threatened(side: Side, x: int, y: int) -> bool:
    """Whether an enemy in sight would open fire on a harvester at this position."""
    for contact in side.visible:
        if contact.kind.ground_range and contact.seen:
            dx, dy, far = contact.x - x, contact.y - y, contact.kind.ground_range + side.world.engage
            if dx * dx + dy * dy <= far * far:
                return True
    return False
