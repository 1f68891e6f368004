"""Carrying out commands. Whoever sent them, the world checks them again, against what the side knows."""

from collections.abc import Callable
from typing import Final

from arena_core.sim import calldowns, construct, produce, transport
from arena_core.sim.aim import can_hit
from arena_core.sim.commands import Command
from arena_core.sim.groups import assign, posts, rest, send
from arena_core.sim.kinds import Kind
from arena_core.sim.paths import room
from arena_core.sim.scale import SCRAP
from arena_core.sim.things import (
    ABOARD,
    ANCHOR,
    ATTACK,
    ATTACK_MOVE,
    BOARD,
    HARVEST,
    HOLD,
    LIFT,
    MOVE,
    UNLOAD,
    Thing,
)
from arena_core.sim.world import Side, World

MOST: Final = 100  # the largest count that a command can mean
SINCE_REVISION_2: Final = ("hold", "repeat", "end_repeat", "save_for", "end_saving")
ANCHOR_SEARCH: Final = 200  # tiles looked at for ground to anchor on


def obey(world: World, commands: list[list[Command]]) -> None:
    for index, side in enumerate(world.sides):
        for command in commands[index]:
            if world.revision >= 2:
                _set_preference(side, command)
            elif command.do in SINCE_REVISION_2:
                continue
            if command.do in VERBS:
                VERBS[command.do](side, command)


def _named(side: Side, command: Command) -> list[Thing]:
    """The command's units that can take an order. One to a carrier in a lift goes to its load."""
    units: dict[int, Thing] = {}
    for number in command.units:
        unit = side.things.get(number)
        if unit is not None and unit.order == LIFT:
            unit = unit.partner
        if unit is not None and not unit.kind.size and unit.order != ABOARD:
            units[unit.id] = unit
    return list(units.values())


def _set_preference(side: Side, command: Command) -> None:
    """A preference outlasts its order, and holds until the unit is given another."""
    if command.units:
        kinds = side.world.kinds
        prefer = tuple(dict.fromkeys(name for name in command.prefer if name in kinds))
        for unit in _named(side, command):
            unit.prefer = prefer


def _mobile(side: Side, command: Command) -> list[Thing]:
    return [unit for unit in _named(side, command) if not unit.anchored]


def _tile(side: Side, command: Command, otherwise: int = -1) -> int:
    return side.board.tile(command.x, command.y) if command.x >= 0 else otherwise


def _kind(side: Side, command: Command) -> Kind | None:
    return side.world.kinds.get(command.kind)


def _fail(side: Side, command: Command, why: str) -> None:
    if why:
        side.announce("notice", command.kind, 0, -1, f"{command.do} failed: {why}")


def _travel(side: Side, units: list[Thing], order: int, goal: int) -> None:
    """A load flies, even if its carriers have yet to reach it."""
    send(side, [unit for unit in units if not unit.lifters], order, goal)
    loads = [unit for unit in units if unit.lifters]
    if loads:
        places = room(side, side.board.sky, goal, len(loads), posts(side, True, loads))
        for index, load in enumerate(loads):
            assign(load, MOVE, places[index])


def _move(side: Side, command: Command) -> None:
    if command.x >= 0:
        _travel(
            side, _mobile(side, command), MOVE if command.do == "move" else ATTACK_MOVE, _tile(side, command)
        )


def _attack(side: Side, command: Command) -> None:
    quarry = next((enemy for enemy in side.visible + side.landmarks if enemy.id == command.target), None)
    if quarry is None or quarry.dead:
        return
    tile = side.board.under(quarry.x, quarry.y)
    escorts: list[Thing] = []
    for unit in _named(side, command):
        if not unit.lifters and any(can_hit(weapon, quarry) for weapon in unit.kind.weapons):
            if not unit.anchored:
                assign(unit, ATTACK, tile)
            unit.quarry = quarry
        elif not unit.anchored:
            escorts.append(unit)
    _travel(side, escorts, ATTACK_MOVE, tile)


def _stop(side: Side, command: Command) -> None:
    for unit in _named(side, command):
        if not unit.flying:
            transport.release(side, unit)
        for passenger in list(unit.cargo):
            if passenger.order == BOARD:
                rest(passenger)
        rest(unit)


def _hold(side: Side, command: Command) -> None:
    _stop(side, command)
    for unit in _mobile(side, command):
        unit.order = HOLD


def _harvest(side: Side, command: Command) -> None:
    board = side.board
    field = -1
    if command.x >= 0 and board.ore:
        near = _tile(side, command)
        field = min(board.ore, key=lambda tile: board.apart(tile, near))
        side.raids.pop(board.field_of[field], 0)
    for unit in _mobile(side, command):
        if unit.kind.mines and not unit.lifters:
            assign(unit, HARVEST, field if field >= 0 else board.start)


def _rally(side: Side, command: Command) -> None:
    if command.target in side.things:
        side.things[command.target].rally = _tile(side, command)


def _produce(side: Side, command: Command) -> None:
    producer, kind = side.things.get(command.target), _kind(side, command)
    for _ in range(min(command.count, MOST)):
        why = produce.enqueue(side, producer, kind) if producer and kind else "there is no such producer"
        if why:
            _fail(side, command, why)
            return


def _cancel(side: Side, command: Command) -> None:
    producer, kind = side.things.get(command.target), _kind(side, command)
    for _ in range(min(command.count, MOST)):
        if kind is not None and kind.size:
            construct.abandon(side, kind)
        elif kind is not None and producer is not None:
            produce.dequeue(side, producer, kind)


def _repeat(side: Side, command: Command) -> None:
    kind = _kind(side, command)
    if kind is not None and not kind.size:
        produce.repeat(side, kind, command.target)


def _end_repeat(side: Side, command: Command) -> None:
    side.repeats = [repeat for repeat in side.repeats if repeat.kind.name != command.kind]


def _save_for(side: Side, command: Command) -> None:
    kind = _kind(side, command)
    if kind is not None:
        _fail(side, command, produce.save_for(side, kind, command.target, _tile(side, command)))


def _end_saving(side: Side, command: Command) -> None:
    savings = [saving for saving in side.savings if saving.kind.name == command.kind]
    if savings:
        side.savings.remove(savings[-1])


def _build(side: Side, command: Command) -> None:
    kind = _kind(side, command)
    if kind is not None:
        _fail(side, command, construct.commission(side, kind, _tile(side, command)))


def _sell(side: Side, command: Command) -> None:
    building = side.things.get(command.target)
    if building is not None and building.kind.buildable:
        side.scrap += construct.sale_price(side.world.rules, building.kind, building.health()) * SCRAP
        side.remove(building)


def _calldown(side: Side, command: Command) -> None:
    if command.x >= 0:
        _fail(side, command, calldowns.call(side, command.kind, _tile(side, command)))


def _board(side: Side, command: Command) -> None:
    carrier = side.things.get(command.target)
    if carrier is None or carrier.order in (LIFT, BOARD, ABOARD):
        return
    for unit in _mobile(side, command):
        has_room = len(carrier.cargo) < carrier.kind.carries
        rides = unit.kind.infantry and not unit.kind.carries and not unit.lifters
        if rides and has_room and unit not in carrier.cargo:
            assign(unit, BOARD, carrier.tile)
            unit.partner = carrier
            carrier.cargo.append(unit)


def _unload(side: Side, command: Command) -> None:
    for unit in _mobile(side, command):
        if unit.lifters or unit.cargo:
            moves = unit.kind.moves if unit.lifters else "foot"
            place = _landing(side, unit, moves, _tile(side, command, unit.tile))
            assign(unit, UNLOAD, place)


def _landing(side: Side, unit: Thing, moves: str, tile: int) -> int:
    """Free ground near the tile, that no other carrier is bound for."""
    gait = side.board.gaits[moves]
    taken = posts(side, False, [unit]) | posts(side, True, [unit, *unit.lifters])
    return room(side, gait, gait.nearest(tile), 1, taken)[0]


def _anchor(side: Side, command: Command) -> None:
    board = side.board
    for unit in _mobile(side, command):
        if unit.kind.anchor_ticks:
            gait = board.gaits[unit.kind.moves]
            near = gait.nearest(
                _tile(side, command, unit.tile), 0 if unit.lifters else gait.region[unit.tile]
            )
            taken = {other.post for other in side.units if other is not unit and other.kind.anchor_ticks}
            places = [tile for tile in room(side, gait, near, ANCHOR_SEARCH, taken) if board.buildable[tile]]
            assign(unit, ANCHOR, places[0] if places else near)


def _pack_up(side: Side, command: Command) -> None:
    for unit in _named(side, command):
        if unit.anchored:
            transport.pack_up(side, unit)
        elif unit.order == ANCHOR:
            rest(unit)


def _lift(side: Side, command: Command) -> None:
    load = side.things.get(command.target)
    if (
        load is None
        or not load.kind.lifted_by
        or load.anchored
        or load.lifters
        or load.order in (LIFT, ABOARD)
    ):
        return
    lifters = [
        unit
        for unit in _mobile(side, command)
        if unit.kind.carries and unit.flying and not unit.cargo and not unit.lifters and unit is not load
    ]
    if len(lifters) >= load.kind.lifted_by:
        rest(load)
        transport.harness(load, lifters[: load.kind.lifted_by])


def _handicap(side: Side, command: Command) -> None:
    side.handicap = min(max(command.count, 0), 1000)


def _quit(side: Side, command: Command) -> None:
    side.quit = command.do


# `place` is read by `construct`, which settles both sides' spots together.
VERBS: Final[dict[str, Callable[[Side, Command], None]]] = {
    "move": _move,
    "attack_move": _move,
    "attack": _attack,
    "stop": _stop,
    "hold": _hold,
    "harvest": _harvest,
    "rally": _rally,
    "produce": _produce,
    "cancel": _cancel,
    "repeat": _repeat,
    "end_repeat": _end_repeat,
    "save_for": _save_for,
    "end_saving": _end_saving,
    "build": _build,
    "sell": _sell,
    "calldown": _calldown,
    "board": _board,
    "unload": _unload,
    "anchor": _anchor,
    "pack_up": _pack_up,
    "lift": _lift,
    "handicap": _handicap,
    "resign": _quit,
    "forfeit": _quit,
}
