"""Distances and places on the public map."""

from math import isqrt
from typing import Final, TypeVar

from arena_core.sim.board import Board
from arena_core.view.model import Drop, Enemy, Field, Own, StrikeView, Tile, UplinkView

MUSTER: Final = 6  # steps from home along the road to the enemy

# Unions, and not a protocol, since compiled code reads their fields directly.
Thing = TypeVar("Thing", bound=Own | Enemy | Field | UplinkView | Drop | StrikeView)
Fighter = TypeVar("Fighter", bound=Own | Enemy)


def at(thing: Thing) -> Tile:
    return thing.x, thing.y


def squared(thing: Thing, tile: Tile) -> int:
    """The square of its distance from the tile."""
    dx, dy = thing.x - tile[0], thing.y - tile[1]
    return dx * dx + dy * dy


def distance(one: Tile, other: Tile) -> int:
    dx, dy = one[0] - other[0], one[1] - other[1]
    return isqrt(dx * dx + dy * dy)


def within(things: list[Thing], tile: Tile, radius: int) -> list[Thing]:
    x, y = tile
    return [
        thing
        for thing in things
        if -radius <= (dx := thing.x - x) <= radius and dx * dx + (dy := thing.y - y) * dy <= radius * radius
    ]


def nearest(things: list[Thing], tile: Tile) -> Thing:
    best, least = things[0], squared(things[0], tile)
    for thing in things:
        if (apart := squared(thing, tile)) < least:
            best, least = thing, apart
    return best


def middle(things: list[Fighter]) -> Tile:
    """Where the one nearest to the median stands, which stragglers do not shift."""
    half = len(things) // 2
    median = sorted([thing.x for thing in things])[half], sorted([thing.y for thing in things])[half]
    return at(nearest(things, median))


def toward(start: Tile, goal: Tile, tiles: int) -> Tile:
    """This far along the straight line; backward if negative."""
    length = distance(start, goal) or 1
    return (
        start[0] + (goal[0] - start[0]) * tiles // length,
        start[1] + (goal[1] - start[1]) * tiles // length,
    )


class Ground:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._roads: dict[Tile, list[Tile]] = {}
        self.home = board.xy(board.start)
        self.enemy_home = board.xy(board.last - board.start)
        road = self.road_home(self.enemy_home)
        self.length = len(road)
        self.muster = road[-min(MUSTER, len(road) // 4 + 1)]
        self.enemy_muster = board.xy(board.last - board.tile(*self.muster))

    def road_home(self, start: Tile) -> list[Tile]:
        """The tiles that tracks would cross, to within a few of home."""
        if start not in self._roads:
            board = self._board
            tracks = board.gaits["tracks"]
            route = tracks.route(board.start)
            tiles = [tracks.nearest(board.tile(*start), tracks.region[board.start])]
            while (step := route.after(tiles[-1])) != tiles[-1]:
                tiles.append(step)
            self._roads[start] = [board.xy(tile) for tile in tiles]
        return self._roads[start]

    def connects(self, moves: str, one: Tile, other: Tile) -> bool:
        region = self._board.gaits[moves].region
        return region[self._board.tile(*one)] == region[self._board.tile(*other)]

    def is_ours(self, tile: Tile) -> bool:
        """Whether it is no farther from home than its mirror image is."""
        mirror = self._board.xy(self._board.last - self._board.tile(*tile))
        return len(self.road_home(tile)) <= len(self.road_home(mirror))

    def on_map(self, tile: Tile) -> Tile:
        return self._board.xy(self._board.tile(*tile))
