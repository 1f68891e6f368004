"""What to buy, and which building each unit attacks in each of two rounds, when only ruins count."""

from collections.abc import Sequence
from math import hypot
from random import Random
from typing import Final, NamedTuple

from arena_core.drills.kit.geometry import Point, along
from arena_core.drills.kit.plans import Plan, at, ids, in_round, merged
from arena_core.drills.kit.shopping import buy, on_sale
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy, View

SPARE: Final = 4  # ticks allowed on each journey, since a unit's place is known only roughly
HEAT: Final = 75  # the most points that a change may lose, as a search starts
HOPE: Final = 0.8  # the share of its cost that a building seems worth when it all but falls


class Tour(NamedTuple):
    """One unit, by the indexes of its kind and of its two targets."""

    kind: int
    first: int
    second: int


class Demolition:
    """An estimate of what tours earn, and a search by annealing for those that earn most."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._targets = [building for building in view.enemy_buildings if not building.kind.vital]
        self._kinds = [view.kinds[name] for name in on_sale(view.rules) if view.kinds[name].hits_ground]
        self._makers = [next(b for b in view.buildings if kind.name in b.kind.makes) for kind in self._kinds]
        self._worths = [(target.kind.hp, target.kind.cost) for target in self._targets]
        self._harms = {
            Tour(index, one, other): self._harms_of(kind, at(self._makers[index]), first, second)
            for index, kind in enumerate(self._kinds)
            for one, first in enumerate(self._targets)
            for other, second in enumerate(self._targets)
        }

    def search(self, rng: Random, steps: int) -> dict[tuple[Tour, ...], int]:
        """Each set of tours that was the most profitable so far, with its profit."""
        tours, promise, best, found = list[Tour](), 0.0, 0, {}
        for step in range(steps):
            varied = self._varied(tours, rng)
            if self._can_make(varied):
                profit, hope = self._judge(varied)
                if profit + hope >= promise - HEAT * (1 - step / steps) * rng.random() ** 2:
                    tours, promise = varied, profit + hope
                if profit > best:
                    found[tuple(sorted(varied))] = best = profit
        return found

    def plan(self, tours: Sequence[Tour]) -> Plan:
        """Units are numbered as they are finished."""
        busy, finished = dict.fromkeys((maker.id for maker in self._makers), 0), []
        for tour in sorted(tours):
            maker = self._makers[tour.kind].id
            busy[maker] += self._kinds[tour.kind].build_ticks
            finished.append((busy[maker], maker, tour))
        made = {f"#{n}": tour for n, (*_, tour) in enumerate(sorted(finished), len(self._view.buildings) + 1)}
        attacks = [
            in_round(leg + 1, {"attack": units, "target": target})
            for leg in (1, 2)
            for index, target in enumerate(ids(self._targets))
            if (units := [unit for unit, tour in made.items() if tour[leg] == index])
        ]
        return merged([buy(self._kinds[tour.kind].name for tour in sorted(tours)), *attacks])

    def _varied(self, tours: list[Tour], rng: Random) -> list[Tour]:
        """A unit is added, dropped or changed, or two units or two targets change places."""
        roll, targets = rng.random(), len(self._targets)
        kind, one, other = (int(rng.random() * size) for size in (len(self._kinds), targets, targets))
        if roll < 0.1 or not tours:
            return [*tours, Tour(kind, one, other)]
        cut = int(rng.random() * len(tours))
        old, *rest = tours[cut:] + tours[:cut]
        if roll < 0.15:
            return rest
        if roll < 0.4:
            return [Tour(kind, old.first, old.second), *rest]
        if roll < 0.7 or not rest:
            return [Tour(old.kind, one, old.second) if roll < 0.55 else Tour(old.kind, old.first, one), *rest]
        if roll < 0.9:
            new = rest.pop(int(rng.random() * len(rest)))
            first, second = (old.first, new.first) if roll < 0.8 else (new.first, old.first)
            return [Tour(old.kind, first, new.second), Tour(new.kind, second, old.second), *rest]
        swap = {one: other, other: one}
        return [Tour(kind, swap.get(first, first), swap.get(second, second)) for kind, first, second in tours]

    def _can_make(self, tours: list[Tour]) -> bool:
        busy, cost = dict[int, int](), 0
        for index, _, _ in tours:
            kind, maker = self._kinds[index], self._makers[index].id
            busy[maker] = busy.get(maker, 0) + kind.build_ticks
            cost += kind.cost
        return cost <= self._view.scrap and max(busy.values(), default=0) <= self._view.round_ticks

    def _judge(self, tours: list[Tour]) -> tuple[int, float]:
        """The profit, and a reward for damage to buildings that still stand, which guides the search."""
        done, profit, hope = [0] * len(self._worths), 0, 0.0
        for tour in tours:
            first, second = self._harms[tour]
            done[tour.first] += first
            done[tour.second] += second
            profit -= self._kinds[tour.kind].cost
        for harm, (hp, cost) in zip(done, self._worths, strict=True):
            if harm >= hp:
                profit += cost
            elif harm:
                hope += HOPE * cost * harm / hp
        return profit, hope

    def _harms_of(self, kind: Kind, start: Point, first: Enemy, second: Enemy) -> tuple[int, int]:
        weapon, harms = kind.weapons[0], []
        for target in first, second:
            reach, (dx, dy) = weapon.range + target.kind.radius, (start[0] - target.x, start[1] - target.y)
            short, long = sorted((abs(dx), abs(dy)))
            tiles = hypot(dx, dy) if kind.moves == "air" else long - short + hypot(short, short)
            ticks = self._view.round_ticks - SPARE - max(0, tiles * TILE - reach) / kind.speed
            shots = max(0, 1 + int(ticks) // weapon.reload)
            harms.append(shots * weapon.shot * weapon.against[target.kind.armour] // 100)
            start = along(at(target), (dx, dy), reach / TILE)
        return harms[0], harms[1]
