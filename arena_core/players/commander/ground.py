"""Distances and places on the public map."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import Protocol, TypeVar

from arena_core.sim.board import Board
from arena_core.view.model import Tile

MUSTER = 6  # steps from home along the road to the enemy


class Placed(Protocol):
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


Thing = TypeVar("Thing", bound=Placed)


def at(thing: Placed) -> Tile:
    return thing.x, thing.y


def distance(one: Tile, other: Tile) -> int:
    return isqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2)


def within(things: Iterable[Thing], tile: Tile, radius: int) -> list[Thing]:
    x, y = tile
    most = radius * radius
    return [thing for thing in things if (thing.x - x) ** 2 + (thing.y - y) ** 2 <= most]


def nearest(things: Iterable[Thing], tile: Tile) -> Thing:
    x, y = tile
    return min(things, key=lambda thing: (thing.x - x) ** 2 + (thing.y - y) ** 2)


def middle(things: Sequence[Placed]) -> Tile:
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
