"""Giving units a new order, and sending several to one place."""

from arena_core.sim.gait import Gait
from arena_core.sim.move import freeze
from arena_core.sim.paths import room
from arena_core.sim.things import ABOARD, ATTACK_MOVE, BOARD, HARVEST, IDLE, March, Thing
from arena_core.sim.world import Side


def assign(unit: Thing, order: int, post: int) -> None:
    """Drop whatever the unit was doing."""
    if unit.order in (BOARD, ABOARD) and unit.partner is not None:
        unit.partner.cargo.remove(unit)
    if unit.order == ATTACK_MOVE and unit.march is not None:
        unit.march.count(unit, -1)
    freeze(unit)
    unit.order = order
    unit.post = post
    unit.quarry = None
    unit.partner = None
    unit.march = None
    unit.fanned = False
    unit.timer = 0
    unit.stuck = -1
    unit.detour = -1
    unit.mine = -1
    unit.depot = None
    unit.tether = -1
    unit.chased = None
    unit.flees_until = 0
    unit.in_shelter = False


def rest(unit: Thing) -> None:
    assign(unit, IDLE, unit.tile)


def posts(side: Side, flying: bool, but: list[Thing]) -> set[int]:
    """The tiles that the side's other units stand on or are bound for, in the air or on the ground."""
    leaving = {unit.id for unit in but}
    return {
        unit.post
        for unit in side.units
        if unit.flying == flying and unit.order != HARVEST and unit.order != ABOARD and unit.id not in leaving
    }


def free_tile(side: Side, moves: str, tile: int) -> int:
    """The nearest place where a new unit can stand."""
    gait = side.board.gaits[moves]
    return room(side, gait, gait.nearest(tile), 1, posts(side, moves == "air", []))[0]


def send(side: Side, units: list[Thing], order: int, goal: int) -> None:
    """Each unit gets a place of its own round the goal, or round the nearest tile that it can reach."""
    board = side.board
    march = March(goal)
    if order == ATTACK_MOVE:
        _keep_together(side, march, units)
    parties: dict[tuple[str, int, bool], list[Thing]] = {}
    for unit in units:
        moves = "air" if unit.flying else unit.kind.moves
        near = _reach(unit.gait, unit, goal)
        if (
            march.road
            and board.gaits[march.road].region[near]
            and (unit.flying or board.follows[moves, march.road])
        ):
            moves = march.road
        parties.setdefault((moves, near, unit.flying), []).append(unit)
    taken = {flying: posts(side, flying, units) for flying in (False, True)}
    for (moves, near, flying), party in parties.items():
        places = room(side, board.gaits[moves], near, len(party), taken[flying])
        for index, unit in enumerate(party):
            # Giving an order again must not let a unit be led farther off.
            tether = unit.tether if unit.march is not None and unit.march.goal == goal else -1
            assign(unit, order, places[index])
            unit.tether = tether
            unit.march = march


def _reach(gait: Gait, unit: Thing, goal: int) -> int:
    return gait.nearest(goal, gait.region[unit.tile])


def _keep_together(side: Side, march: March, units: list[Thing]) -> None:
    """All take the road of the slowest on the ground that the others can follow, at the slowest's pace."""
    for unit in units:
        march.count(unit, 1)
    walkers = [moves for moves in march.paces if moves != "air"]
    for road in walkers:
        if all(side.board.follows[moves, road] for moves in walkers):
            march.road = road
            return
