"""Where a series of hammers destroys most."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import ceil, dist
from typing import Final, NamedTuple

from arena_core.drills.kit.geometry import Point, rounded
from arena_core.drills.kit.plans import Plan
from arena_core.maps.model import Tile, square
from arena_core.sim.scale import HP
from arena_core.view.model import Enemy, View

HAMMER: Final = "hammer"
BEAM: Final = 120  # series kept after each strike


class _Series(NamedTuple):
    promise: float
    blows: tuple[int, ...]  # that each enemy still needs
    tiles: tuple[Tile, ...]


def best_strikes(
    view: View, enemies: Sequence[Enemy], places: Sequence[Sequence[Point]], greedy: bool = False
) -> Plan:
    """A strike a round, given where each enemy will be when each lands.

    With `greedy`, each destroys the most that it can at once, with no thought for the next.
    """
    damage = view.rules.calldowns[HAMMER].to_units * HP
    needed = tuple(ceil(enemy.kind.hp * enemy.hp / 100 / damage) for enemy in enemies)
    beam = [_Series(0, needed, ())]
    for number, points in enumerate(places, 1):
        to_come, aims = 0 if greedy else len(places) - number, _aims(view, points)
        # By the blows that an enemy still needs: its cost if none, and a part if it can yet be killed.
        worths = [
            [enemy.kind.cost * (1 - left / need) * (left <= to_come) for left in range(need + 1)]
            for enemy, need in zip(enemies, needed, strict=True)
        ]
        beam = _extended(beam, aims, worths, 1 if greedy else BEAM) or beam
    return [[{"calldown": HAMMER, "at": [*tile]}] for tile in beam[0].tiles]


def _extended(
    beam: list[_Series], aims: Mapping[frozenset[int], Tile], worths: list[list[float]], most: int
) -> list[_Series]:
    """The most promising series that are one strike longer."""
    steps = []
    for series in beam:
        now = [worth[left] for worth, left in zip(worths, series.blows, strict=True)]
        gains = [
            worth[max(0, left - 1)] - worth[left] for worth, left in zip(worths, series.blows, strict=True)
        ]
        so_far = sum(now)
        steps += [(so_far + sum(gains[index] for index in caught), series, caught) for caught in aims]
    longer: dict[tuple[int, ...], _Series] = {}
    for promise, series, caught in nlargest(3 * most, steps, key=lambda step: step[0]):
        blows = tuple(max(0, left - (index in caught)) for index, left in enumerate(series.blows))
        longer.setdefault(blows, _Series(promise, blows, (*series.tiles, aims[caught])))
    return list(longer.values())[:most]


def _aims(view: View, points: Sequence[Point]) -> dict[frozenset[int], Tile]:
    """Each largest set of the points that one strike can catch, with the tile that is best centred on it."""
    radius, gaps = view.rules.calldowns[HAMMER].radius, defaultdict[Tile, dict[int, float]](dict)
    reach = int(radius) + 1
    for index, point in enumerate(points):
        x, y = rounded(point)
        for tile in square(x - reach, y - reach, 2 * reach + 1):
            if (gap := dist(tile, point)) <= radius and not view.map.off_map(*tile):
                gaps[tile][index] = gap
    aims: dict[frozenset[int], Tile] = {}
    for tile in sorted(gaps, key=lambda tile: (-len(gaps[tile]), max(gaps[tile].values()))):
        caught = frozenset(gaps[tile])
        if not any(caught <= other for other in aims):
            aims[caught] = tile
    return aims
