"""Where a series of hammers destroys most."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, dist
from typing import Final, NamedTuple

from arena_core.drills.kit.geometry import Point, along, disc
from arena_core.drills.kit.plans import Plan
from arena_core.drills.kit.sharing import Aim, Blow, Puzzle, searched
from arena_core.maps.model import Tile, square
from arena_core.rules.model import Rules
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import View

HAMMER: Final = "hammer"
BEAM: Final = 300
LEEWAY: Final = 0.25  # tiles inside a strike's edge, since a unit keeps its own line across a tile


class Target(NamedTuple):
    """An enemy that stands still, or marches straight to the edge of the map."""

    kind: str
    tile: Tile
    heading: Tile = (0, 0)
    health: int = 100

    def end(self, size: int) -> Tile:
        (x, y), (dx, dy) = self.tile, self.heading
        steps = min((size - 1 - at if way > 0 else at for at, way in ((x, dx), (y, dy)) if way), default=0)
        return x + dx * steps, y + dy * steps

    def place(self, rules: Rules, size: int, seconds: float) -> Point:
        """Where a strike that lands at this second finds it, which is after that tick's step."""
        tiles = min(
            rules.units[self.kind].speed * (seconds + 1 / TICKS_PER_SECOND), dist(self.tile, self.end(size))
        )
        return along(self.tile, self.heading, tiles)

    def blows(self, rules: Rules) -> int:
        return ceil(rules.units[self.kind].hp * self.health / 100 / rules.calldowns[HAMMER].to_units)


def best_strikes(view: View, targets: Sequence[Target], landings: Sequence[float]) -> Plan:
    """A strike a round, given the second at which each lands."""
    puzzle = strike_puzzle(view.rules, view.map.width, targets, landings)
    picks = searched(puzzle, BEAM)[0]
    plan: Plan = []
    for blow, pick, seconds in zip(puzzle.blows, picks, landings, strict=True):
        tile, caught = blow.aims[pick]
        places = [targets[index].place(view.rules, view.map.width, seconds) for index in caught]
        plan.append([{"calldown": HAMMER, "at": [*_centred(view, tile, places)]}])
    return plan


def _centred(view: View, near: Tile, places: Sequence[Point]) -> Tile:
    tiles = [tile for tile in square(near[0] - 2, near[1] - 2, 5) if not view.map.off_map(*tile)]
    return min(tiles, key=lambda tile: max((dist(tile, place) for place in places), default=0))


def strike_puzzle(rules: Rules, size: int, targets: Sequence[Target], landings: Sequence[float]) -> Puzzle:
    radius = rules.calldowns[HAMMER].radius - LEEWAY
    places = [tuple(target.place(rules, size, seconds) for target in targets) for seconds in landings]
    aims = {points: _aims_at(points, radius, size) for points in dict.fromkeys(places)}
    return Puzzle(
        [target.blows(rules) for target in targets],
        [rules.units[target.kind].cost for target in targets],
        [Blow(1, aims[points]) for points in places],
    )


def _aims_at(points: Sequence[Point], radius: float, size: int) -> list[Aim]:
    """Each largest set of the points that one strike can catch, with a tile that catches it."""
    sets = defaultdict[Tile, int](int)  # a bit for each point
    for index, point in enumerate(points):
        for tile in _tiles_near(point, radius, size):
            sets[tile] |= 1 << index
    tiles = {caught: tile for tile, caught in sets.items()}
    largest: list[int] = []
    for caught in sorted(tiles, key=int.bit_count, reverse=True):
        if caught not in map(caught.__and__, largest):
            largest.append(caught)
    return [
        Aim(tiles[caught], tuple(index for index in range(caught.bit_length()) if caught >> index & 1))
        for caught in largest
    ] or [Aim((0, 0), ())]


@lru_cache(maxsize=1024)
def _tiles_near(point: Point, radius: float, size: int) -> list[Tile]:
    return [tile for tile in disc(point, radius) if min(tile) >= 0 and max(tile) < size]
