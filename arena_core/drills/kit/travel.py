"""Ground that is hard to cross, and how long units take over it."""

from heapq import heappop, heappush
from math import dist, inf
from typing import Final

from arena_core.drills.kit.layout import Layout
from arena_core.maps.model import Tile
from arena_core.rules.checks import GROUND
from arena_core.sim.board import Board, board_of
from arena_core.sim.gait import Gait

IN_RANGE: Final = 2.2  # tiles from an Uplink's middle, with room for a unit's own line across its tile


def draw_maze(layout: Layout, walls: int) -> Board:
    """Straight walls of rock and water, among patches of slow ground and a road."""
    rng, canvas = layout.rng, layout.canvas
    for symbol in ":T,T":
        canvas.blob(layout.spot(edge=0), rng.uniform(1.5, 3), symbol, over=GROUND)
    for symbol in "=" + "".join(rng.choices("##~~_", k=walls)):
        (x, y), (dx, dy) = layout.spot(edge=0), rng.choice([(1, 0), (0, 1)])
        length = rng.randint(3, 7)
        for step in range(-length, length):
            canvas.put(x + dx * step, y + dy * step, symbol, over=".:T,=")
    for x, y in layout.uplinks:
        canvas.blob((x + 1, y + 1), 2.6, GROUND, ragged=0)
    canvas.square(0, layout.size - 7, 7, GROUND)
    canvas.put(*layout.home_field, "$")
    return board_of(layout.game_map(), layout.rules)


def tiles_to(board: Board, gait: Gait, uplink: Tile) -> list[float]:
    """By tile, the quickest way into an Uplink's range, in tiles of open ground."""
    middle, costs = (uplink[0] + 0.5, uplink[1] + 0.5), [inf] * len(gait.speeds)
    frontier = [(0.0, tile) for tile in range(len(costs)) if dist(board.xy(tile), middle) <= IN_RANGE]
    while frontier:
        cost, tile = heappop(frontier)
        if cost < costs[tile]:
            costs[tile] = cost
            for near in gait.links[tile]:
                if costs[near] == inf:
                    heappush(frontier, (cost + step_cost(gait, near, tile), near))
    return costs


def step_cost(gait: Gait, tile: int, onto: int) -> float:
    return (100 if abs(tile - onto) in (1, gait.width) else 141.42) / gait.speeds[onto]


def way(board: Board, start: Tile, end: Tile, most: float) -> list[Tile]:
    """Roughly the tiles that tracks cross, or none if that takes more than `most` tiles of open ground."""
    gait, tile, goal = board.gaits["tracks"], board.tile(*start), board.tile(*end)
    if not gait.region[tile] or gait.region[tile] != gait.region[goal]:
        return []
    route, tiles = gait.route(goal), [start]
    while tile != goal and most >= 0:
        onto = route.after(tile)
        if onto == tile:  # The route ends near the goal.
            onto = min(gait.links[tile], key=lambda near: board.apart(near, goal))
        most -= step_cost(gait, tile, onto)
        tiles.append(board.xy(tile := onto))
    return tiles if most >= 0 else []
