"""A quick forecast of what harvesters bring in over two rounds, and a search for their best fields."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil, copysign, dist, exp, inf
from random import Random
from typing import Final, NamedTuple

from arena_core.drills.kit.geometry import Point
from arena_core.drills.kit.layout import TRIES, Layout, Unfit
from arena_core.drills.kit.plans import Plan, at, ids
from arena_core.maps.model import Tile, square
from arena_core.orders.placement import Plots
from arena_core.sim.harvest import DOCK
from arena_core.sim.scale import BEAT, SCRAP, TILE
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import View

BEAT_SECONDS: Final = BEAT / TICKS_PER_SECOND
SLOWED: Final = 0.15  # seconds that a drive loses on a field's own tile
DOUBT: Final = 4  # scrap taken off a forecast whenever a harvester picks its own field
NEAR: Final = 6  # fields that are tried for a harvester
CARRY_ON: Final = -1
HABITS: Final = (
    "Ore counts only once it has been unloaded. A harvester fills up before it drives home, and keeps its "
    "ore if you send it elsewhere. A load takes 35 s, besides the driving to 1.3 tiles from a drop-off's "
    "wall, and each drive loses up to 1 s more. If its field runs dry, it goes to the one, within 10 tiles "
    "of a drop-off, with the least sum of: the tiles to it, 4 for each tile from it to a drop-off, and 18 "
    "for each harvester that works it."
)


class Schedule(NamedTuple):
    depots: tuple[Tile, ...]  # to be built, in order
    fields: tuple[tuple[int, int], ...]  # for each harvester, its field's number in each round


def fields_between(layout: Layout, bases: Sequence[Tile], pairs: int, gap: float, away: float) -> list[Tile]:
    """One of each mirrored pair of spots, all `gap` apart and `away` from the bases."""
    spots: list[Tile] = []
    for _ in range(TRIES):
        spot = layout.spot([*spots, *map(layout.mirror, spots)], gap)
        ends = spot, layout.mirror(spot)
        if dist(*ends) >= gap and all(dist(end, base) >= away for end in ends for base in bases):
            spots.append(spot)
        if len(spots) == pairs:
            return spots
    raise Unfit


def driven(start: Point, end: Point) -> float:
    """Tiles along rows, columns and diagonals."""
    across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
    return across + 0.414 * down if across > down else down + 0.414 * across


def on_beat(seconds: float) -> float:
    """Rounded up, since a harvester starts each part of its work on a beat."""
    return ceil(seconds / BEAT_SECONDS - 0.01) * BEAT_SECONDS


@cache
def dock(field: Tile, depot: Tile, size: int) -> Point:
    """Where a harvester that comes from this field unloads."""
    gaps = [corner + (size - 1) / 2 - part for corner, part in zip(depot, field, strict=True)]
    steps = max(0, max(map(abs, gaps)) - DOCK / TILE - size / 2)
    x, y = (part + copysign(min(steps, abs(gap + 0.5)), gap) for part, gap in zip(field, gaps, strict=True))
    return x, y


class Mining:
    """The view's harvesters, on open ground with fields of one tile."""

    def __init__(self, view: View, spare: float = 0) -> None:
        self.spare = spare  # seconds before the end by which a load must be in
        self.view, self.economy, self.speed = view, view.rules.economy, view.rules.units["harvester"].speed
        self.seconds, self.depot = view.max_ticks / TICKS_PER_SECOND, view.rules.buildings["depot"]
        tiles = [tile for tile, left in view.ore.items() if left]
        self.fields, self.ore = list(map(view.board.xy, tiles)), [view.ore[tile] / SCRAP for tile in tiles]
        self.worths = [view.board.terrain[tile].ore_value / 100 for tile in tiles]
        self.drop_offs = [(at(own), own.kind.size) for own in view.buildings if own.kind.drop_off]
        self.unloading = on_beat(self.economy.load / self.economy.unload_rate)
        self.docks = cache(self._docks)

    def _docks(self, built: tuple[Tile, ...]) -> list[tuple[Point, float]]:
        """For each field, its dock and how far the drop-off is. New depots are taken to stand already."""
        drop_offs = self.drop_offs + [(t, self.depot.size) for t in built]

        def handiest(field: Tile) -> tuple[Point, float]:
            far, tile, size = min(
                (dist(field, (x + s // 2, y + s // 2)), (x, y), s) for (x, y), s in drop_offs
            )
            return dock(field, tile, size), far

        return list(map(handiest, self.fields))

    def drive(self, start: Point, end: Point) -> float:
        """In seconds."""
        return 0 if start == end else driven(start, end) / self.speed + SLOWED

    def plan(self, schedule: Schedule) -> Plan:
        plan: Plan = [[{"build": "depot", "at": [*tile]} for tile in schedule.depots], []]
        for unit, fields in zip(self.view.units, schedule.fields, strict=True):
            for orders, field in zip(plan, fields, strict=True):
                if field != CARRY_ON:
                    orders.append({"harvest": ids([unit]), "at": [*self.fields[field]]})
        return plan

    def scrap(self, schedule: Schedule) -> float:
        return _Forecast(self, schedule).run() - self.depot.cost * len(schedule.depots)

    def nudged(self, schedule: Schedule) -> Schedule:
        """Each depot in turn takes the best of the plots next to its own."""
        plots, size = Plots(self.view, self.view.buildings), self.depot.size
        for number, (x, y) in enumerate(schedule.depots):
            before, after = schedule.depots[:number], schedule.depots[number + 1 :]
            moved = [
                schedule._replace(depots=(*before, tile, *after))
                for tile in square(x - 2, y - 2, 5)
                if not plots.obstacle(*tile, size) and all(dist(tile, other) > 4 for other in before + after)
            ]
            schedule = max([schedule, *moved], key=self.scrap)
        return schedule

    def search(self, schedule: Schedule, trials: int, heat: float) -> dict[Schedule, float]:
        """Simulated annealing of the fields. Returns each schedule that it passed through, with its scrap."""
        rng, docks, passed = Random(0), self.docks(schedule.depots), {schedule: self.scrap(schedule)}

        def handy(start: Tile) -> list[int]:
            ways = [
                (self.worths[n] == min(self.worths), driven(start, field) + driven(field, docks[n][0]), n)
                for n, field in enumerate(self.fields)
            ]
            return [n for *_, n in sorted(ways)[:NEAR]] + [min(ways, key=lambda way: (not way[0], way[1]))[2]]

        firsts, seconds = [handy(at(unit)) for unit in self.view.units], list(map(handy, self.fields))
        for trial in range(trials):
            fields, one, luck = list(schedule.fields), rng.randrange(len(firsts)), rng.random()
            first = rng.choice(firsts[one]) if luck < 0.75 else fields[one][0]
            rivals = [other for other, pair in enumerate(fields) if pair[0] == first and other != one]
            if rivals and luck < 0.4:
                other = rng.choice(rivals)
                fields[one], fields[other] = (
                    fields[other],
                    rng.choice([fields[one], (rng.choice(firsts[other]), CARRY_ON)]),
                )
            else:
                fields[one] = first, rng.choice(seconds[first]) if luck > 0.6 else CARRY_ON
            varied = schedule._replace(fields=tuple(fields))
            scrap = passed[varied] if varied in passed else self.scrap(varied)
            if rng.random() < exp(min(0, scrap - passed[schedule]) / (heat * (1 - trial / trials))):
                schedule, passed[varied] = varied, scrap
        return passed

    def best_plans(self, passed: Iterable[tuple[Schedule, float]], most: int) -> list[Plan]:
        """One for each of the highest forecasts."""
        by_scrap = {round(scrap): schedule for schedule, scrap in passed}
        return [self.plan(by_scrap[scrap]) for scrap in sorted(by_scrap, reverse=True)[:most]]


class _Forecast:
    """It goes from event to event: a harvester comes to a field, one there is full, or the field runs dry."""

    def __init__(self, mining: Mining, schedule: Schedule) -> None:
        self._mining, self._schedule, self._docks = mining, schedule, mining.docks(schedule.depots)
        self._count, self._ore, self._earned = len(schedule.fields), mining.ore.copy(), 0.0
        self._posts = [first for first, _ in schedule.fields]
        self._loads, self._worths = [0.0] * self._count, [0.0] * self._count
        self._legs: list[tuple[float, Point]] = [
            (0.0, at(unit)) for unit in mining.view.units
        ]  # their starts
        self._diggers: list[list[int]] = [[] for _ in self._ore]
        self._dug = [0.0] * len(self._ore)  # until when
        self._due = [inf] * (self._count + len(self._ore))  # each harvester's next event, then each field's

    def run(self) -> float:
        for unit, post in enumerate(self._posts):
            self._send(unit, post, 0)
        half = self._mining.seconds / 2
        self._run_to(half)
        for unit, (_, second) in enumerate(self._schedule.fields):
            if second not in (CARRY_ON, post := self._posts[unit]):
                if self._ore[second] < 0.01:
                    return 0
                if unit in self._diggers[post]:
                    self._dig(post, half)
                    self._diggers[post].remove(unit)
                    self._foresee(post)
                self._send(unit, second, half)
        self._run_to(2 * half)
        return self._earned

    def _run_to(self, end: float) -> None:
        while (now := min(self._due)) < end:
            index = self._due.index(now)
            field = self._posts[index] if index < self._count else index - self._count
            self._dig(field, now)
            if index < self._count:
                self._due[index], self._legs[index] = inf, (now, self._mining.fields[field])
                self._diggers[field].append(index)
            else:
                self._leave(field, now)
            self._foresee(field)

    def _dig(self, field: int, now: float) -> None:
        ore, self._dug[field] = (now - self._dug[field]) * self._mining.economy.mine_rate, now
        for unit in self._diggers[field]:
            self._ore[field] -= ore
            self._loads[unit] += ore
            self._worths[unit] += ore * self._mining.worths[field]

    def _foresee(self, field: int) -> None:
        economy, ore = self._mining.economy, inf
        if diggers := self._diggers[field]:
            ore = min(
                self._ore[field] / len(diggers), economy.load - max([self._loads[unit] for unit in diggers])
            )
        self._due[self._count + field] = self._dug[field] + ore / economy.mine_rate

    def _leave(self, field: int, now: float) -> None:
        """Those that are full unload, and if the field is dry all who work it go to another."""
        mining, (place, _) = self._mining, self._docks[field]
        for unit in [unit for unit in self._diggers[field] if self._loads[unit] > mining.economy.load - 0.01]:
            paid = on_beat(now) + on_beat(mining.drive(mining.fields[field], place)) + mining.unloading
            self._earned += self._worths[unit] if paid <= mining.seconds - mining.spare else 0
            self._loads[unit], self._worths[unit], self._legs[unit] = 0, 0, (paid, place)
            self._diggers[field].remove(unit)
            self._send(unit, field, now)
        if self._ore[field] < 0.01:
            self._diggers[field] = []
            for unit in [unit for unit, post in enumerate(self._posts) if post == field]:
                self._send(unit, field, now)

    def _send(self, unit: int, field: int, now: float) -> None:
        mining, (since, place) = self._mining, self._legs[unit]
        if since < now:
            (x, y), share = (
                mining.fields[self._posts[unit]],
                (now - since) / (max(self._due[unit], now) - since),
            )
            since, place = now, (place[0] + (x - place[0]) * share, place[1] + (y - place[1]) * share)
        self._posts[unit] = field = field if self._ore[field] >= 0.01 else self._handiest(place)
        self._legs[unit] = since, place
        self._due[unit] = on_beat(on_beat(since) + mining.drive(place, mining.fields[field]))

    def _handiest(self, place: Point) -> int:
        """As the sim chooses for a harvester whose field is dry."""
        economy, fields = self._mining.economy, self._mining.fields
        self._earned -= DOUBT
        crowding = 12 + 4 * economy.spread
        return min(
            (
                int(far) > economy.flee_haul,
                4 * int(far) + int(dist(place, fields[n])) + crowding * self._posts.count(n),
                n,
            )
            for n, (_, far) in enumerate(self._docks)
            if self._ore[n] >= 0.01
        )[2]
