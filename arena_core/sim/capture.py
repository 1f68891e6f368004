"""Uplinks."""

from arena_core.sim.scale import FULL_BAR, TILE
from arena_core.sim.things import ABOARD, Thing, Uplink
from arena_core.sim.world import Side, World


def capture(world: World) -> None:
    pushes = _pushes(world.sides[0]), _pushes(world.sides[1])
    for index, side in enumerate(world.sides):
        for number, uplink in enumerate(side.uplinks):
            # The list runs in tile order, so the other frame has it backward.
            ours, theirs = pushes[index][number], pushes[1 - index][-1 - number]
            is_held = uplink.owner == 1 and uplink.bar == FULL_BAR
            if (ours and not is_held) or theirs or uplink.taking or uplink.contested:
                _shift(side, uplink, ours, theirs)


def _pushes(side: Side) -> list[int]:
    world, width, by_uplink = side.world, side.board.width, side.world.by_uplink
    weights = [0] * len(side.uplinks)
    for unit in side.units:
        if unit.kind.armed and by_uplink[unit.y // TILE * width + unit.x // TILE]:
            for number, uplink in enumerate(side.uplinks):
                dx, dy = unit.x - uplink.x, unit.y - uplink.y
                if dx * dx + dy * dy <= world.uplink_radius * world.uplink_radius:
                    weights[number] += _weight(world, unit, uplink)
    for number, weight in enumerate(weights):
        if weight:
            weights[number] = min(world.uplink_rate * weight // 100, world.uplink_most)
    return weights


def _weight(world: World, unit: Thing, uplink: Uplink) -> int:
    """In percent of a vehicle's."""
    if unit.kind.infantry:
        return 0 if unit.order == ABOARD else world.rules.uplinks.infantry
    return 0 if uplink.island else world.rules.uplinks.aircraft if unit.flying else 100


def _shift(side: Side, uplink: Uplink, ours: int, theirs: int) -> None:
    uplink.contested = ours > 0 and theirs > 0
    uplink.taking = 0
    if uplink.contested or ours == theirs:
        return
    way = 1 if ours else -1
    uplink.bar = max(-FULL_BAR, min(FULL_BAR, uplink.bar + ours - theirs))
    owner = uplink.owner
    if uplink.bar == way * FULL_BAR:
        owner = way
    elif uplink.bar * owner <= 0:
        owner = 0
    if owner != way:
        uplink.taking = way
    if owner != uplink.owner:
        if uplink.owner == 1:
            side.announce("uplink_lost", "", uplink.id, uplink.corner)
        if owner:
            side.announce("uplink_won" if owner == 1 else "uplink_theirs", "", uplink.id, uplink.corner)
        uplink.owner = owner
        side.fixed_eyes = -1
