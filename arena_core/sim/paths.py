"""The next few tiles of a unit's way, over the terrain and round the buildings that its side knows of."""

from heapq import heappop, heappush
from typing import Final

from arena_core.sim.gait import Gait
from arena_core.sim.world import Side

NEAR: Final = 64  # within 8 tiles a unit tries the direct line first
STRETCH: Final = 8  # tiles taken from a route at a time
SEARCH: Final = 800  # tiles looked at for a way round buildings


def plan(side: Side, gait: Gait, here: int, goal: int, via: int) -> list[int]:
    """Tiles toward `goal`, last first, by the route to `via`; none if it can get no nearer."""
    blocked = side.blocked
    if side.board.apart(here, goal) <= NEAR:
        line = beeline(side, gait, here, goal, 0)
        if line is not None:
            return line
    route = gait.route(via)
    path: list[int] = []
    tile = here
    while len(path) < STRETCH:
        step = route.after(tile)
        if step == tile or (blocked[step] and path):
            break
        if blocked[step]:
            while blocked[step] and route.after(step) != step:
                step = route.after(step)
            return search(side, gait, here, goal if blocked[step] else step, 0, SEARCH)
        path.append(step)
        tile = step
    path.reverse()
    return path or search(side, gait, here, goal, 0, SEARCH)


def beeline(side: Side, gait: Gait, here: int, goal: int, within: int) -> list[int] | None:
    """The direct line to within this squared distance of `goal`, or to its building's wall, if clear."""
    width, blocked, links = gait.width, side.blocked, gait.links
    dx, dy = goal % width - here % width, goal // width - here // width
    path: list[int] = []
    while dx * dx + dy * dy > within:
        sx = 1 if dx > 0 else -1 if dx < 0 else 0
        sy = 1 if dy > 0 else -1 if dy < 0 else 0
        step = here + sy * width + sx
        if blocked[step] and blocked[step] != blocked[here]:
            if blocked[step] == blocked[goal]:
                break
            return None
        if step not in links[here]:
            return None
        path.append(step)
        here, dx, dy = step, dx - sx, dy - sy
    path.reverse()
    return path


def search(side: Side, gait: Gait, here: int, goal: int, within: int, limit: int) -> list[int]:
    """A way to within this squared distance of `goal`, or else to the nearest tile that was found."""
    width, blocked, size = gait.width, side.blocked, len(gait.speeds)
    goal_x, goal_y = goal % width, goal // width
    came = {here: here}
    costs = {here: 0}
    frontier = [here]
    best, least = here, side.board.apart(here, goal)
    while frontier and limit and least > within:
        limit -= 1
        entry: int = heappop(frontier)
        tile = entry % size
        for near in gait.links[tile]:
            # A unit that a building went up on may walk out through it.
            if blocked[near] and blocked[near] != blocked[tile]:
                if blocked[near] == blocked[goal]:
                    best, least = tile, 0
                continue
            cost = costs[tile] + (10 if near % width == tile % width or abs(near - tile) == 1 else 14)
            if near not in costs or cost < costs[near]:
                costs[near] = cost
                came[near] = tile
                dx, dy = abs(near % width - goal_x), abs(near // width - goal_y)
                heappush(frontier, (cost + 11 * max(dx, dy) + 4 * min(dx, dy)) * size + near)
                if dx * dx + dy * dy < least:
                    best, least = near, dx * dx + dy * dy
    path: list[int] = []
    while best != here:
        path.append(best)
        best = came[best]
    return path


def room(side: Side, gait: Gait, goal: int, count: int, taken: set[int]) -> list[int]:
    """This many tiles round `goal`, nearest first, that hold no building and were not yet taken."""
    board, size, width = side.board, len(gait.speeds), gait.width
    goal_x, goal_y = goal % width, goal // width
    found: list[int] = []
    met = {goal}
    frontier = [goal]
    while frontier and len(found) < count:
        entry: int = heappop(frontier)
        tile = entry % size
        if tile not in taken and (gait is board.sky or not side.blocked[tile]):
            taken.add(tile)
            found.append(tile)
            if len(found) == count:
                break
        least = entry // size + 1
        for near in gait.links[tile]:
            if near not in met:
                met.add(near)
                # Counting each step keeps a group from spilling round a wall to tiles that only look near.
                dx, dy = near % width - goal_x, near // width - goal_y
                far = dx * dx + dy * dy
                heappush(frontier, (far if far > least else least) * size + near)
    return found + [goal] * (count - len(found))
