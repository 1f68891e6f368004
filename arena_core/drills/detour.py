"""A way round the turrets, when the way that a unit takes by itself leads past them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import toward
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.travel import draw_maze, way
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.sim.board import Board
from arena_core.staged.model import Scoring

KIND, ROUND = "stinger", 7


class Ways:
    """The legs that a unit can drive in a round without being shot."""

    def __init__(self, board: Board, rules: Rules, guns: Sequence[Tile], uplinks: Sequence[Tile]) -> None:
        reach = max(weapon.range for weapon in rules.buildings["turret"].weapons.values()) + 0.8
        tiles = list(map(board.xy, range(board.last + 1)))
        self.unsafe = {tile for tile in tiles if any(dist(tile, gun) <= reach for gun in guns)}
        self._board, self._most, self._uplinks = board, rules.units[KIND].speed * ROUND, uplinks
        self._stops = [(x, y) for x, y in tiles if x % 2 == y % 2 == 0 and (x, y) not in self.unsafe]
        self.is_safe = cache(self._is_safe)

    def _is_safe(self, start: Tile, end: Tile, rounds: int = 1) -> bool:
        most = self._most * rounds
        tiles = way(self._board, start, end, most) if dist(start, end) <= most else []
        return bool(tiles) and self.unsafe.isdisjoint(tiles)

    def detours(self, start: Tile) -> Iterator[tuple[Tile, Tile]]:
        """Each as a waypoint and an Uplink."""
        for link in self._uplinks:
            stops = sorted(self._stops, key=lambda stop: dist(start, stop) + dist(stop, link))
            yield from (
                (stop, link) for stop in stops if self.is_safe(stop, link) and self.is_safe(start, stop)
            )


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 32)
    layout.add_uplinks(1, gap=24)
    board = draw_maze(layout, walls=8)
    guns = [
        at(layout.add("red", "turret", toward(link, layout.spot([link], 6), 8)))
        for link in layout.uplinks * 2
    ]
    ways, starts, goals = Ways(board, rules, [*guns, layout.mirror(layout.home)], layout.uplinks), [], set()
    for start in (layout.spot(layout.uplinks, 11, edge=0) for _ in range(40)):
        if start in ways.unsafe or any(ways.is_safe(start, link, 2) for link in layout.uplinks):
            continue
        detours = list(islice(ways.detours(start), 9))
        if 2 <= len(detours) < 9 and detours[0][1] not in goals:
            starts.append(layout.add("blue", KIND, start, health=1))
            goals.add(detours[0][1])
        if len(starts) == 2:
            return layout
    raise Unfit


def solve(reference: Reference) -> Plan:
    view = reference.view
    ways = Ways(view.board, view.rules, list(map(at, view.enemy_buildings)), list(map(at, view.uplinks)))
    return reference.best_of_each(
        [
            [
                [[{"move": [f"#{unit.id}"], "to": [*tile]}] for tile in legs]
                for legs in islice(ways.detours(at(unit)), 6)
            ]
            for unit in view.units
        ]
    )


DRILL = Drill(
    name="detour",
    skill="map",
    about="Pick the waypoints that take two dying units round the turrets.",
    goal="Get a unit to each Uplink. One shot from a turret kills either of yours. A unit takes the quickest "
    "way to where you send it, whatever guns cover that way, so steer it by a waypoint in round 1.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(uplinks=100),
    margin=200,
    lay_out=lay_out,
    solve=solve,
    strict=True,
)
