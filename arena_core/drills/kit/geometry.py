"""Distances and directions between tiles."""

from collections.abc import Iterable
from math import ceil, cos, dist, sin, tau
from typing import Final, TypeVar

from arena_core.drills.kit.plans import Placed, at
from arena_core.maps.model import Tile, square

Point = tuple[float, float]
Thing = TypeVar("Thing", bound=Placed)

COMPASS: Final = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
CORNERS: Final = ((-1, -1), (2, -1), (-1, 2), (2, 2))  # just outside a square of 2 by 2, from its first tile
TOGETHER: Final = 2.5  # tiles


def around(centre: Point, radius: float, turns: float) -> Tile:
    """The tile at this distance, and this share of a full turn."""
    return round(centre[0] + radius * cos(tau * turns)), round(centre[1] + radius * sin(tau * turns))


def along(start: Point, heading: Point, tiles: float) -> Point:
    length = dist((0, 0), heading) or 1
    return start[0] + heading[0] * tiles / length, start[1] + heading[1] * tiles / length


def toward(start: Point, end: Point, tiles: float) -> Tile:
    """With negative `tiles`, away from `end`."""
    return rounded(along(start, (end[0] - start[0], end[1] - start[1]), tiles))


def rounded(point: Point) -> Tile:
    return round(point[0]), round(point[1])


def disc(centre: Point, radius: float) -> list[Tile]:
    (x, y), reach = rounded(centre), ceil(radius)
    return [tile for tile in square(x - reach, y - reach, 2 * reach + 1) if dist(tile, centre) <= radius]


def middle(things: Iterable[Placed]) -> Tile:
    xs, ys = zip(*map(at, things), strict=True)
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def nearest_first(things: Iterable[Thing], tile: Point) -> list[Thing]:
    return sorted(things, key=lambda thing: dist(at(thing), tile))


def groups(things: Iterable[Thing]) -> list[list[Thing]]:
    """Those that stand together: each is near another of its group."""
    left, found = list(things), []
    while left:
        group = [left.pop(0)]
        for member in group:
            group += [thing for thing in left if dist(at(thing), at(member)) <= TOGETHER]
            left = [thing for thing in left if dist(at(thing), at(member)) > TOGETHER]
        found.append(group)
    return found
