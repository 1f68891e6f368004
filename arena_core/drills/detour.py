"""A way round the turrets, when the way that a unit takes by itself leads past them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, toward
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, way
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.sim.board import Board
from arena_core.staged.model import Scoring

KIND, ROUND = "stinger", 7
FEW = 12  # the most waypoints, of those on even rows and columns, that may serve a unit
HQ_GUN = 7.5  # tiles from the enemy's HQ that are best kept clear of


class Ways:
    """The legs that a unit can drive in a round without being shot."""

    def __init__(self, board: Board, rules: Rules, guns: Sequence[Tile]) -> None:
        reach = max(weapon.range for weapon in rules.buildings["turret"].weapons.values()) + 0.8
        tiles = list(map(board.xy, range(board.last + 1)))
        self.unsafe = {tile for tile in tiles if any(dist(tile, gun) <= reach for gun in guns)}
        self.unsafe |= {tile for tile in tiles if dist(tile, board.xy(board.last - board.start)) <= HQ_GUN}
        self._board, self._most = board, rules.units[KIND].speed * ROUND
        self._stops = [(x, y) for x, y in tiles if x % 2 == y % 2 == 0 and (x, y) not in self.unsafe]
        self.is_safe = cache(self._is_safe)

    def _is_safe(self, start: Tile, end: Tile, rounds: int = 1) -> bool:
        most = self._most * rounds
        tiles = way(self._board, start, end, most) if dist(start, end) <= most else []
        return bool(tiles) and self.unsafe.isdisjoint(tiles)

    def detours(self, start: Tile, link: Tile) -> Iterator[Tile]:
        """The waypoints that lead safely to this Uplink, the most direct first."""
        stops = [stop for stop in self._stops if max(dist(start, stop), dist(stop, link)) <= self._most]
        stops.sort(key=lambda stop: dist(start, stop) + dist(stop, link))
        return (stop for stop in stops if self.is_safe(stop, link) and self.is_safe(start, stop))


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 40)
    layout.add_uplinks(2, gap=17)
    board = draw_maze(layout, walls=12)
    guns = [
        at(layout.add("red", "turret", toward(link, layout.spot([link], 6), 8)))
        for link in layout.uplinks * 2
    ]
    ways, starts = Ways(board, rules, guns), list[Tile]()
    for link in layout.uplinks:
        for start in (around(link, rng.uniform(12, 22), rng.random()) for _ in range(120)):
            if not layout.is_quiet(start) or start in ways.unsafe or start in starts:
                continue
            if any(ways.is_safe(start, other, 2) for other in layout.uplinks):
                continue
            if 2 <= len(list(islice(ways.detours(start, link), FEW + 1))) <= FEW:
                starts.append(at(layout.add("blue", KIND, start, health=1)))
                break
    if len(starts) < 3:
        raise Unfit
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    guns = [at(building) for building in view.enemy_buildings if not building.kind.vital]
    ways = Ways(view.board, view.rules, guns)
    choices: list[list[Plan]] = [
        [
            [[{"move": [f"#{unit.id}"], "to": [*tile]}] for tile in (stop, link)]
            for link in map(at, view.uplinks)
            for stop in islice(ways.detours(at(unit), link), 3)
        ]
        for unit in view.units
    ]
    return reference.best_of_each(choices, trials=30)


DRILL = Drill(
    name="detour",
    skill="map",
    about="Pick the waypoints that take three or four dying units round the turrets.",
    goal="Have a unit at as many Uplinks as you can at the end. One shot from a turret, or from the gun of "
    "the enemy's HQ, kills any of yours. A unit takes the quickest way to where you send it, whatever "
    "guns cover that way, so steer it by a waypoint in round 1.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(uplinks=100),
    margin=300,
    lay_out=lay_out,
    solve=solve,
)
