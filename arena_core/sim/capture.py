"""Uplinks."""

from arena_core.sim.scale import FULL_BAR, TILE, per_beat
from arena_core.sim.things import ABOARD, Thing, Uplink
from arena_core.sim.world import Side, World


def capture(world: World) -> None:
    pushes = [_pushes(side) for side in world.sides]
    for index, side in enumerate(world.sides):
        for number, uplink in enumerate(side.uplinks):
            # The list runs in tile order, so the other frame has it backward.
            ours, theirs = pushes[index][number], pushes[1 - index][-1 - number]
            if ours or theirs or uplink.taking or uplink.contested:
                _shift(side, uplink, ours, theirs)


def _pushes(side: Side) -> list[int]:
    width, by_uplink = side.board.width, side.world.by_uplink
    near = [unit for unit in side.units if by_uplink[unit.y // TILE * width + unit.x // TILE]]
    return [_push(side, uplink, near) if near else 0 for uplink in side.uplinks]


def _push(side: Side, uplink: Uplink, units: list[Thing]) -> int:
    rule = side.world.rules.uplinks
    radius = side.world.uplink_radius
    left, right = uplink.x - radius, uplink.x + radius
    weight = 0
    for unit in units:
        if left <= unit.x <= right and (unit.x - uplink.x) ** 2 + (unit.y - uplink.y) ** 2 <= radius * radius:
            if unit.kind.infantry and unit.kind.armed and unit.order != ABOARD:
                weight += rule.infantry
            elif unit.kind.armed and not unit.kind.infantry and not uplink.island:
                weight += rule.aircraft if unit.flying else 100
    if not weight:
        return 0
    point = FULL_BAR // 100
    return min(per_beat(rule.rate, point) * weight // 100, per_beat(rule.most, point))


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
