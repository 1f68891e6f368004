"""Mining, and the income that needs no mining."""

from math import isqrt
from typing import Final

from arena_core.rules.model import ORE_PARTS
from arena_core.sim.groups import rest
from arena_core.sim.move import go, halt
from arena_core.sim.raids import sound_alarm, threatened
from arena_core.sim.scale import SCRAP, TILE, span
from arena_core.sim.things import HARVEST, Thing
from arena_core.sim.world import Side, World

TAKINGS_EVERY: Final = 50  # ticks
TAKINGS_KEPT: Final = 7
DOCK: Final = 1300  # from a drop-off's wall
LAST_RESORT: Final = 1_000_000


def harvest(world: World) -> None:
    blue, red = world.sides
    diggers = _work(blue), _work(red)
    wanted = _wanted(world, diggers[0]), _wanted(world, diggers[1])
    for index, side in enumerate(world.sides):
        _dig(side, diggers[index], wanted[index], wanted[1 - index])
        _collect(side)


def _work(side: Side) -> list[Thing]:
    """Move each harvester along its round. Returns those that stand on their ore."""
    diggers: list[Thing] = []
    full, tick, known = side.world.full_load, side.world.tick, side.known_ore
    if side.world.flee_ticks:
        sound_alarm(side)
    for unit in side.units:
        if unit.order != HARVEST or unit.stunned_until > tick:
            continue
        if unit.flees_until and _flee(side, unit):
            continue
        if unit.depot is not None or unit.load >= full:
            _deliver(side, unit)
            continue
        if unit.mine < 0 or not known[unit.mine] or (side.raids and _raided(side, unit.mine)):
            unit.mine = _next_ore(side, unit)
        if unit.mine >= 0:
            at_work = unit.tile == unit.mine and unit.goal < 0
            if at_work or (go(side, unit, unit.mine) and side.board.apart(unit.tile, unit.mine) <= 2):
                diggers.append(unit)
        elif unit.load:
            _deliver(side, unit)
        elif side.raids:
            unit.flees_until = side.world.tick + 1
        else:
            rest(unit)
            side.report("notice", unit, "is idle: it knows of no ore that it can reach")
    return diggers


def _raided(side: Side, tile: int) -> bool:
    return side.board.field_of[tile] in side.raids


def _flee(side: Side, unit: Thing) -> bool:
    """Run to the nearest drop-off, and stay until there is safe work. False once it goes back to work."""
    if unit.flees_until <= side.world.tick and not threatened(side, unit.x, unit.y):
        unit.mine = _next_ore(side, unit)
        if unit.mine >= 0 or not side.raids:
            unit.flees_until = 0
            unit.in_shelter = False
            return False
    depot = _drop_off(side, unit, unit.tile)
    if depot is None:
        unit.flees_until = 0
        unit.in_shelter = False
        return False
    unit.depot = depot
    _deliver(side, unit)
    unit.depot = None
    unit.in_shelter = unit.goal < 0 and _beside(side, unit, depot)
    return True


def _beside(side: Side, unit: Thing, depot: Thing) -> bool:
    dock = DOCK + depot.kind.radius
    return side.board.apart(unit.tile, depot.tile) * TILE * TILE <= 4 * dock * dock


def _deliver(side: Side, unit: Thing) -> None:
    depot = unit.depot
    if depot is None or not depot.alive or not depot.is_base():
        depot = unit.depot = _drop_off(side, unit, unit.tile)
    if depot is None:
        if unit.mine >= 0:
            unit.mine = -1
            side.report("notice", unit, "waits with its load: it can reach no drop-off")
        halt(unit)
        return
    dock = DOCK + depot.kind.radius
    docked = abs(depot.x - unit.x) <= dock and abs(depot.y - unit.y) <= dock
    if not docked and not go(side, unit, depot.tile):
        return
    halt(unit)
    if not _beside(side, unit, depot):
        unit.depot = None
        return
    amount = min(unit.load, side.world.unload_rate)
    pay = unit.worth * amount // unit.load if unit.load else 0
    side.earn(pay)
    unit.worth -= pay
    unit.load -= amount
    if not unit.load:
        unit.depot = None
        field_of = side.board.field_of
        if side.world.flee_ticks and unit.mine >= 0 and field_of[unit.mine] != field_of.get(unit.post):
            unit.mine = -1  # It left its own field for a raid, which may be over.


def _drop_off(side: Side, unit: Thing, tile: int) -> Thing | None:
    region = unit.gait.region
    best: Thing | None = None
    least = 0
    for base in side.bases:
        if base.kind.drop_off and region[base.tile] == region[unit.tile]:
            apart = side.board.apart(base.tile, tile)
            if best is None or apart < least:
                best, least = base, apart
    return best


def _next_ore(side: Side, unit: Thing) -> int:
    """A tile of the field at its post while that lasts, and otherwise of the handiest known field."""
    board = side.board
    crowd: dict[int, int] = {}
    for other in side.units:
        if other.mine >= 0 and other is not unit:
            crowd[other.mine] = crowd.get(other.mine, 0) + 1
    posted = unit.post in board.field_of
    tiles = _ore_in(side, unit, board.field_of[unit.post]) if posted else []
    if not tiles:
        tiles = _handiest(side, unit, crowd, False)
        if not tiles:
            return -1
        if posted:
            side.announce("field_dry", "", 0, board.fields[board.field_of[unit.post]][0])
        unit.post = tiles[0]
    if _raided(side, tiles[0]):
        tiles = _handiest(side, unit, crowd, True)
        if not tiles:
            return -1
    depot = _drop_off(side, unit, tiles[0])
    home = depot.tile if depot else unit.tile
    return min(tiles, key=lambda tile: (crowd.get(tile, 0), board.apart(tile, home)))


def _handiest(side: Side, unit: Thing, crowd: dict[int, int], in_raid: bool) -> list[int]:
    """The ore of the field with the best mix of a short haul and few at work. In a raid, of a safe one."""
    board, economy = side.board, side.world.rules.economy
    best: list[int] = []
    least = 0
    for field in range(len(board.fields)):
        left = _ore_in(side, unit, field)
        if not left:
            continue
        depot = _drop_off(side, unit, left[0])
        haul = isqrt(board.apart(left[0], depot.tile)) if depot else 0
        far = haul * TILE > span(economy.flee_haul)
        if in_raid and (far or field in side.raids):
            continue
        working = sum(crowd.get(tile, 0) for tile in left)
        score = 4 * haul + isqrt(board.apart(left[0], unit.tile)) + 12 * working // len(left)
        if side.world.revision >= 2:
            # No crowd is a reason to work far from a drop-off.
            score += LAST_RESORT if far else 4 * working * span(economy.spread) // TILE
        if not best or score < least:
            best, least = left, score
    return best


def _ore_in(side: Side, unit: Thing, field: int) -> list[int]:
    region = unit.gait.region
    return [
        tile
        for tile in side.board.fields[field]
        if side.known_ore[tile] and region[tile] == region[unit.tile]
    ]


def _wanted(world: World, diggers: list[Thing]) -> dict[int, int]:
    """The ore that they would take this beat, by tile."""
    wanted: dict[int, int] = {}
    full, rate = world.full_load, world.mine_rate
    for unit in diggers:
        room = full - unit.load
        wanted[unit.mine] = wanted.get(unit.mine, 0) + (room if room < rate else rate)
    return wanted


def _dig(side: Side, diggers: list[Thing], ours: dict[int, int], theirs: dict[int, int]) -> None:
    """Each side keeps its own account of the ore, so what the other wants is taken from that too."""
    world, ore, known = side.world, side.ore, side.known_ore
    full, rate, worth, last = world.full_load, world.mine_rate, world.ore_worth, world.board.last
    wanted = ours.copy()
    for tile, amount in theirs.items():
        tile = last - tile
        wanted[tile] = wanted[tile] + amount if tile in wanted else amount
    short: dict[int, int] = {}  # the ore that was left on each tile that had too little
    for tile, amount in wanted.items():
        left = ore[tile]
        if left and left == known[tile]:
            side.changed_ore.append(tile)
        if left < amount:
            short[tile] = amount = left
        ore[tile] = left - amount
    for unit in diggers:
        amount = full - unit.load
        if amount > rate:
            amount = rate
        if short and unit.mine in short:
            # Split, so that neither side gets the last ore first.
            amount = amount * short[unit.mine] // wanted[unit.mine]
        unit.load += amount
        unit.worth += amount * worth[unit.mine] // ORE_PARTS


def _collect(side: Side) -> None:
    world = side.world
    income = 0
    for base in side.bases:
        income += base.kind.income
    charge = world.meter_rate
    for uplink in side.uplinks:
        if uplink.owner == 1:
            income += world.uplink_income
            charge += world.uplink_meter
    side.earn(income)
    side.charge(charge)


def count_takings(world: World) -> None:
    if world.tick % TAKINGS_EVERY == 0:
        for side in world.sides:
            side.takings = [*side.takings, side.earned][-TAKINGS_KEPT:]


def income_of(side: Side) -> int:
    """Scrap a minute, over the last half minute."""
    period = (len(side.takings) - 1) * TAKINGS_EVERY
    return (side.takings[-1] - side.takings[0]) * 600 // period // SCRAP if period else 0
