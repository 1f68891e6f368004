"""Boarding, unloading, lifting and anchoring."""

from typing import Final

from arena_core.sim.groups import assign, free_tile, rest
from arena_core.sim.move import freeze, go, halt, sling
from arena_core.sim.scale import BEAT, ticks
from arena_core.sim.things import ABOARD, ANCHOR, BOARD, IDLE, LIFT, UNLOAD, Thing
from arena_core.sim.world import Side

ALONGSIDE: Final = 2  # squared tiles
MEETING: Final = 9  # squared tiles within which a passenger waits for the carrier that is fetching it


def decide(side: Side, unit: Thing) -> bool:
    """True if the unit is taken up with this, and false if it should go on with a plain order."""
    order = unit.order
    if order == ABOARD:
        return True
    if order == BOARD:
        _board(side, unit)
    elif order == LIFT:
        if unit.partner is not None and not unit.partner.flying:
            go(side, unit, unit.partner.tile)
    elif unit.lifters and not unit.flying:
        _hook(side, unit)
    elif _fetch(side, unit):
        return True
    elif order in (UNLOAD, ANCHOR):
        if go(side, unit, unit.post):
            _set_down(side, unit)
    else:
        return False
    return True


def _spend(unit: Thing, duration: int) -> bool:
    """Give a beat to a task that takes this many ticks. True when it is done."""
    if unit.timer >= duration:
        unit.timer = 0
        return True
    unit.timer += BEAT
    return False


def _board(side: Side, unit: Thing) -> None:
    carrier = unit.partner
    assert carrier is not None
    apart = side.board.apart(unit.tile, carrier.tile)
    if apart > ALONGSIDE:
        unit.timer = 0
        if apart <= MEETING and side.world.revision >= 2 and _is_fetched(unit, carrier):
            halt(unit)
        else:
            go(side, unit, carrier.tile)
        return
    freeze(unit)
    if _spend(unit, ticks(side.world.rules.transport.board_seconds)):
        unit.order = ABOARD


def _is_fetched(unit: Thing, carrier: Thing) -> bool:
    waiting = [passenger for passenger in carrier.cargo if passenger.order == BOARD]
    return carrier.flying and carrier.order != LIFT and waiting[0] is unit


def _fetch(side: Side, carrier: Thing) -> bool:
    """A carrier picks up its passengers before it goes anywhere."""
    for passenger in carrier.cargo:
        if passenger.order == BOARD:
            if side.board.apart(passenger.tile, carrier.tile) > ALONGSIDE:
                go(side, carrier, passenger.tile)
            else:
                halt(carrier)
            if carrier.order == IDLE:
                carrier.post = carrier.tile
            return True
    return False


def _hook(side: Side, load: Thing) -> None:
    freeze(load)
    gathered = all(side.board.apart(lifter.tile, load.tile) <= ALONGSIDE for lifter in load.lifters)
    if gathered and _spend(load, ticks(side.world.rules.transport.board_seconds)):
        take_off(side, load)


def harness(load: Thing, lifters: list[Thing]) -> None:
    load.lifters = lifters
    for lifter in lifters:
        assign(lifter, LIFT, load.tile)
        lifter.partner = load


def take_off(side: Side, load: Thing) -> None:
    load.flying = True
    load.gait = side.board.sky
    load.speed = min(lifter.speed for lifter in load.lifters) * side.world.rules.transport.lift_speed // 100
    for lifter in load.lifters:
        freeze(lifter)
    sling(side.world, load)


def release(side: Side, load: Thing) -> None:
    """End a lift, in the air or before it began."""
    for lifter in load.lifters:
        rest(lifter)
    load.lifters = []
    load.flying = load.kind.moves == "air"
    load.gait = side.board.gaits[load.kind.moves]
    load.speed = load.kind.speed


def _set_down(side: Side, unit: Thing) -> None:
    if unit.order == ANCHOR and not unit.lifters:
        if not side.board.buildable[unit.tile] or side.blocked[unit.tile]:
            side.report("notice", unit, "could not anchor: it is not on free buildable ground")
            rest(unit)
        elif _spend(unit, unit.kind.anchor_ticks):
            anchor(side, unit)
    elif _spend(unit, ticks(side.world.rules.transport.unload_seconds)):
        for passenger in list(unit.cargo):
            _alight(side, passenger, unit.tile)
        if unit.lifters:
            release(side, unit)
        if unit.order == UNLOAD:
            rest(unit)


def anchor(side: Side, unit: Thing) -> None:
    rest(unit)
    unit.anchored = True
    side.bases.append(unit)


def pack_up(side: Side, unit: Thing) -> None:
    rest(unit)
    unit.anchored = False
    unit.frozen_until = side.world.tick + unit.kind.pack_ticks
    side.bases.remove(unit)
    side.refund_queue(unit)


def _alight(side: Side, passenger: Thing, tile: int) -> None:
    passenger.tile = free_tile(side, passenger.kind.moves, tile)
    passenger.x, passenger.y = side.board.centre(passenger.tile)
    rest(passenger)


def crash(side: Side, dead: Thing) -> list[Thing]:
    """Undo a dead unit's ties. Returns those that die with it."""
    board, rules = side.board, side.world.rules.transport
    doomed: list[Thing] = []
    tile = board.under(dead.x, dead.y)
    for passenger in list(dead.cargo):
        if passenger.order == BOARD:
            rest(passenger)
        elif passenger.gait.speeds[tile]:
            _alight(side, passenger, tile)
            passenger.hp = min(passenger.hp, max(1, passenger.kind.hp * rules.bail_health // 100))
            side.report("notice", passenger, "bailed out")
        else:
            passenger.x, passenger.y = dead.x, dead.y
            doomed.append(passenger)
    load = dead if dead.lifters else dead.partner if dead.order == LIFT else None
    if load is not None:
        fell = load.flying and load is not dead and load.hp > 0
        release(side, load)
        load.tile = board.under(load.x, load.y)
        rest(load)
        if fell:
            side.report("notice", load, "fell, since a carrier was shot down")
            load.hp -= load.kind.hp * rules.fall_damage // 100
            if load.hp <= 0 or not load.gait.speeds[load.tile]:
                doomed.append(load)
    rest(dead)
    for thing in doomed:
        thing.hp, thing.hit_by, thing.hit_with = 0, dead.hit_by, dead.hit_with
    return doomed
