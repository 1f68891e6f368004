"""Sending units to Uplinks in two rounds, each by the waypoint that costs it least."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from math import dist
from typing import Final, NamedTuple

from arena_core.drills.kit.geometry import CORNERS
from arena_core.drills.kit.pairing import best_pairs
from arena_core.drills.kit.plans import Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.rehearsal import Rehearsal
from arena_core.drills.kit.travel import in_range, way
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.sim.board import Board
from arena_core.sim.scale import TILE
from arena_core.sim.world import World
from arena_core.staged.model import Scoring
from arena_core.view.model import Own, View

BEATS: Final = 2  # a second
Fire = Sequence[Mapping[Tile, float]]  # for each beat, the health that a unit loses on each tile


class Errand(NamedTuple):
    cost: float  # the worth that the unit loses
    tiles: tuple[Tile, Tile]  # where it is sent in each round


Errands = dict[Tile | None, list[Errand]]  # cheapest first, by the Uplink that they end at, if any


class Ground:
    """What it costs to cross ground that is under fire."""

    def __init__(self, board: Board, rules: Rules, fire: Fire) -> None:
        self._board, self._rules, self._fire, self._beats = board, rules, fire, len(fire) // 2
        self._ends = {(x + dx, y + dy): (x, y) for x, y in map(board.xy, board.uplinks) for dx, dy in CORNERS}
        self._uplinks = {tile: uplink for uplink in self._ends.values() for tile in in_range(uplink)}
        self._open = [board.xy(tile) for tile, speed in enumerate(board.gaits["tracks"].speeds) if speed]
        self._last_legs = cache(self._legs_to_uplinks)

    def errands(self, kind: str, health: int, start: Tile) -> Errands:
        """Those that the unit should survive, with a waypoint on every other row and column."""
        unit, reach, found = self._rules.units[kind], self._reach(kind), Errands()
        stops = [(x, y) for x, y in self._open if x % 2 == y % 2 == 0 and dist((x, y), start) <= reach]
        for stop in [start, *stops]:
            first, halfway = self._leg(kind, start, stop, 0)
            for second, end, uplink in self._last_legs(kind, halfway):
                if first + second < unit.hp * health / 100:
                    cost = (first + second) * unit.cost / unit.hp
                    found.setdefault(uplink, []).append(Errand(cost, (stop, end)))
        for errands in found.values():
            errands.sort(key=lambda errand: (errand.cost, dist(start, errand.tiles[0]) + dist(*errand.tiles)))
        return found

    def _reach(self, kind: str) -> float:
        return self._rules.units[kind].speed * self._beats / BEATS

    def _legs_to_uplinks(self, kind: str, start: Tile) -> list[tuple[float, Tile, Tile | None]]:
        ends = [start, *(end for end in self._ends if dist(start, end) <= self._reach(kind))]
        legs = {end: self._leg(kind, start, end, 1) for end in ends}
        return [(harm, end, self._uplinks.get(last)) for end, (harm, last) in legs.items()]

    def _leg(self, kind: str, start: Tile, end: Tile, number: int) -> tuple[float, Tile]:
        """The health that is lost in this round, and where the unit is after it."""
        unit = self._rules.units[kind]
        costs, tiles = zip(
            *way(self._board, self._board.gaits[unit.moves], start, end, self._reach(kind)), strict=True
        )
        harm, tile, stride, last = 0.0, start, unit.speed / BEATS, len(tiles) - 1
        for beat, fire in enumerate(self._fire[number * self._beats :][: self._beats], 1):
            tile = tiles[bisect_left(costs, beat * stride - 0.6, hi=last)]
            harm += fire.get(tile, 0)
        return harm, tile


def best_errands(reference: Reference, scoring: Scoring, ground: Ground, trials: int) -> Plan:
    """It rehearses the errands that promise most, corrects their costs by what happened, and tries again."""
    view, rehearsal = reference.view, Rehearsal(reference.view, scoring, 0, reference.expected)
    options = {unit.id: ground.errands(unit.kind.name, unit.hp, at(unit)) for unit in view.units}
    tried: list[tuple[int, Plan]] = []
    for _ in range(trials):
        sent, chosen, plan = _sent(view.units, options, scoring), dict[int, Errand](), Plan([[], []])
        for unit in view.units:
            if errands := options[unit.id].get(sent.get(unit.id)):
                chosen[unit.id] = errands.pop(0)
                for orders, tile in zip(plan, chosen[unit.id].tiles, strict=True):
                    stays = tile == chosen[unit.id].tiles[0] == at(unit)
                    orders.append({"hold": ids([unit])} if stays else {"move": ids([unit]), "to": [*tile]})
        if tried and plan == tried[-1][1]:
            break
        world = rehearsal.played(plan)
        tried.append((rehearsal.points_in(world), plan))
        for unit in (unit for unit in view.units if unit.id in chosen):
            cost, uplink = _outcome(world, view, unit)
            errands = options[unit.id].setdefault(uplink, [])
            errands.insert(0, chosen[unit.id]._replace(cost=cost))
            errands.sort(key=lambda errand: errand.cost)
    return max(tried, key=lambda trial: trial[0])[1]


def _sent(units: Sequence[Own], options: Mapping[int, Errands], scoring: Scoring) -> dict[int, Tile]:
    """The Uplink of each unit that is worth sending to one."""
    gains: dict[int, dict[Tile, int]] = {}
    for unit in units:
        costs = {uplink: errands[0].cost for uplink, errands in options[unit.id].items() if errands}
        spare = costs.get(None, unit.kind.cost * unit.hp / 100)
        gains[unit.id] = {link: round(scoring.uplinks + spare - cost) for link, cost in costs.items() if link}
    return best_pairs(gains)


def _outcome(world: World, view: View, unit: Own) -> tuple[float, Tile | None]:
    """The worth that it lost in this rehearsal, and the Uplink that it ended at."""
    thing, radius = world.sides[0].things.get(unit.id), world.uplink_radius
    if thing is None:
        return unit.kind.cost * unit.hp / 100, None
    middles = {(x, y): ((x + 1) * TILE, (y + 1) * TILE) for x, y in map(at, view.uplinks)}
    reached = (link for link, middle in middles.items() if dist(middle, (thing.x, thing.y)) <= radius)
    return unit.kind.cost * (unit.hp - thing.health()) / 100, next(reached, None)
