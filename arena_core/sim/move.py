"""Walking and flying. A unit covers its way in straight legs, and units pass through each other."""

from math import isqrt
from typing import Final

from arena_core.sim.paths import beeline, plan, search
from arena_core.sim.scale import HALF, TILE
from arena_core.sim.things import March, Thing
from arena_core.sim.world import Side, World

FAN_OUT: Final = 100  # within 10 tiles of its place, a unit leaves its group's road
REGROUP: Final = 30  # ticks after a fight until a group keeps pace again
AIR_LEG: Final = 10
CHASE_SEARCH: Final = 40  # a unit does not go far round an obstacle for an enemy that it was not sent after
SLACK: Final = 50  # by which a leg's rounding may miss its end
SLING: Final = 550  # between the carriers of a load


def move(world: World) -> None:
    for side in world.sides:
        for unit in side.units:
            if steps := unit.steps:
                unit.x += unit.vx
                unit.y += unit.vy
                unit.steps = steps - 1
                if steps == 1 and unit.goal >= 0:
                    _steer(side, unit)
                if unit.flying and unit.lifters:
                    sling(world, unit)


def sling(world: World, load: Thing) -> None:
    """Keep a load's carriers over it."""
    for index, lifter in enumerate(load.lifters):
        lifter.x = min(max(load.x + SLING * (2 * index + 1 - len(load.lifters)), 0), world.span_x)
        lifter.y = load.y


def go(side: Side, unit: Thing, tile: int) -> bool:
    """Head for this tile, or the nearest that can be reached. True once the unit is there."""
    if tile == unit.goal:
        return False
    gait = unit.gait
    tile = gait.nearest(tile, gait.region[unit.tile])
    if tile == unit.goal:
        return False
    if tile == unit.tile or tile == unit.stuck:
        halt(unit)
        return True
    unit.goal = tile
    unit.path = []
    unit.stuck = -1
    _steer(side, unit)
    return unit.goal < 0


def close_in(side: Side, unit: Thing, x: int, y: int, reach: int) -> bool:
    """Head for a place within reach of a position, if there is one close by."""
    board = side.board
    tile = board.under(x, y)
    if unit.flying:
        go(side, unit, tile)
        return True
    # A tile less, since neither stands at the middle of its tile.
    within = max(0, reach - TILE) ** 2 // (TILE * TILE)
    if unit.goal >= 0 and unit.path and unit.path[0] == unit.goal and board.apart(unit.goal, tile) <= within:
        return True
    path = beeline(side, unit.gait, unit.tile, tile, within)
    if not path:
        if on_detour(unit):
            return True
        path = search(side, unit.gait, unit.tile, tile, within, CHASE_SEARCH)
        end_x, end_y = place_on(side, unit, path[0] if path else unit.tile)
        if (end_x - x) ** 2 + (end_y - y) ** 2 > (reach - SLACK) ** 2:
            return False
        if not path:
            halt(unit)
            step_aside(side, unit, unit.tile)
            return True
        unit.detour = path[0]
    unit.goal = path[0]
    unit.path = path
    unit.stuck = -1
    _steer(side, unit)
    return True


def on_detour(unit: Thing) -> bool:
    """A way round an obstacle is walked to its end, since it may lead out of sight of its reason."""
    return unit.goal >= 0 and unit.goal == unit.detour


def place_on(side: Side, unit: Thing, tile: int) -> tuple[int, int]:
    """Where the unit would stand on this tile."""
    x, y = side.board.centre(tile)
    return x + unit.lane_x, y + unit.lane_y


def halt(unit: Thing) -> None:
    """Stop walking; a step aside is finished first."""
    if unit.goal >= 0:
        unit.goal = -1
        unit.steps = 0
        unit.path = []


def freeze(unit: Thing) -> None:
    halt(unit)
    unit.steps = 0


def step_aside(side: Side, unit: Thing, tile: int) -> None:
    unit.spot = tile
    unit.stuck = -1
    _leg(side, unit, tile, unit.speed * unit.gait.speeds[unit.tile] // 100, True)


def _steer(side: Side, unit: Thing) -> None:
    """Start the next leg toward the unit's goal."""
    board, goal, gait = side.board, unit.goal, unit.gait
    here = unit.y // TILE * board.width + unit.x // TILE
    if here == goal:
        unit.goal = -1
        unit.steps = 0
        return
    speed = unit.speed * gait.speeds[here] // 100
    via = goal
    march = unit.march
    if march is not None and goal == unit.post:
        if not unit.kind.armed or side.world.tick - march.fought_at > REGROUP:
            speed = _pace(side, march, here, speed)
        if march.road and (unit.flying or board.follows[unit.kind.moves, march.road]):
            road = board.gaits[march.road]
            if road.region[here] and road.region[here] == road.region[goal]:
                gait = road
        unit.fanned = unit.fanned or board.apart(here, goal) <= FAN_OUT
        if not unit.fanned and gait.region[march.goal] == gait.region[here]:
            via = march.goal
    if gait is board.sky:
        unit.path = []
        _leg(side, unit, goal, speed, True)
        unit.steps = min(unit.steps, AIR_LEG)
        return
    path = unit.path
    if not path or side.blocked[path[-1]] or path[-1] not in gait.links[here]:
        path = unit.path = plan(side, gait, here, goal, via)
    if not path:
        unit.stuck = goal
        unit.goal = -1
        unit.steps = 0
        return
    tile = path.pop()
    _leg(side, unit, tile, speed, tile == goal)


def _pace(side: Side, march: March, tile: int, speed: int) -> int:
    """The speed that the slowest of a group would make on this tile."""
    for moves, slowest in march.paces.items():
        pace = slowest * (side.board.gaits[moves].speeds[tile] or 100) // 100
        if pace < speed:
            speed = pace
    return speed


def _leg(side: Side, unit: Thing, tile: int, speed: int, exact: bool) -> None:
    width = side.board.width
    dx = tile % width * TILE + HALF + unit.lane_x - unit.x
    dy = tile // width * TILE + HALF + unit.lane_y - unit.y
    speed = speed or 1
    length = isqrt(dx * dx + dy * dy) or 1
    steps = (length + speed // 2) // speed or 1
    # Full speed may fall a little short or long, but a leg must end on its tile.
    if exact or not -200 <= steps * speed - length <= 200:
        steps = (length + speed - 1) // speed
        speed, length = 1, steps
    # Rounded toward zero, so that a leg never strays outside the tiles that it joins.
    unit.vx = dx * speed // length if dx >= 0 else -(-dx * speed // length)
    unit.vy = dy * speed // length if dy >= 0 else -(-dy * speed // length)
    unit.steps = steps
