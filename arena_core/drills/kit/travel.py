"""Ground that is hard to cross, and how long units take over it."""

from heapq import heappop, heappush
from math import inf
from typing import Final

from arena_core.drills.kit.geometry import disc
from arena_core.drills.kit.layout import Layout
from arena_core.maps.model import Tile
from arena_core.rules.checks import GROUND
from arena_core.sim.board import Board, board_of
from arena_core.sim.gait import Gait
from arena_core.sim.paths import NEAR, STRETCH

IN_RANGE: Final = 2.2  # tiles from an Uplink's middle, with room for a unit's own line across its tile


def draw_maze(layout: Layout, walls: int, patches: int = 1) -> Board:
    """Straight walls of rock and water, among patches of slow ground and a road."""
    rng, canvas = layout.rng, layout.canvas
    for symbol in ":T,T" * patches:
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


def in_range(uplink: Tile) -> list[Tile]:
    return disc((uplink[0] + 0.5, uplink[1] + 0.5), IN_RANGE)


def tiles_to(board: Board, gait: Gait, uplink: Tile, most: float = inf) -> list[float]:
    """By tile, the quickest way into an Uplink's range, in tiles of open ground, if it is under `most`."""
    costs = [inf] * len(gait.speeds)
    frontier = sorted((0.0, board.tile(*tile)) for tile in in_range(uplink))
    while frontier and frontier[0][0] < most:
        cost, tile = heappop(frontier)
        if cost < costs[tile]:
            costs[tile] = cost
            for near in gait.links[tile]:
                if costs[near] == inf:
                    heappush(frontier, (cost + step_cost(gait, near, tile), near))
    return costs


def step_cost(gait: Gait, tile: int, onto: int) -> float:
    return (100 if abs(tile - onto) in (1, gait.width) else 141.42) / gait.speeds[onto]


def way(board: Board, gait: Gait, start: Tile, end: Tile, most: float) -> list[tuple[float, Tile]]:
    """The tiles that a unit crosses, each with the way to it in tiles of open ground, as far as `most`.

    It steers as the sim does, but takes no notice of buildings.
    """
    tile, goal, cost, tiles = board.tile(*start), board.tile(*end), 0.0, [(0.0, start)]
    while tile != goal and gait.region[tile] == gait.region[goal]:
        for onto in _stretch(board, gait, tile, goal):
            cost += step_cost(gait, onto, tile)
            tiles.append((cost, board.xy(tile := onto)))
            if cost > most:
                return tiles
    return tiles


def _stretch(board: Board, gait: Gait, tile: int, goal: int) -> list[int]:
    """The next few tiles: the direct line to a goal that is near, or else a part of the route to it."""
    tiles, (goal_x, goal_y) = [tile], board.xy(goal)
    while board.apart(tile, goal) <= NEAR:
        x, y = board.xy(tiles[-1])
        onto = board.tile(x + (goal_x > x) - (goal_x < x), y + (goal_y > y) - (goal_y < y))
        if onto not in gait.links[tiles[-1]]:
            break
        tiles.append(onto)
    if tiles[-1] == goal:
        return tiles[1:]
    tiles, route = [tile], gait.route(goal)
    while len(tiles) <= STRETCH and (onto := route.after(tiles[-1])) != tiles[-1]:
        tiles.append(onto)
    return tiles[1:] or [min(gait.links[tile], key=lambda near: board.apart(near, goal))]
