"""A quick model of a few seconds of fire, in which nobody moves or shoots back."""

from collections.abc import Sequence
from heapq import nlargest
from math import dist
from random import Random
from typing import Final

from arena_core.drills.kit.plans import at
from arena_core.sim.scale import TILE
from arena_core.view.model import View

Targets = tuple[int, ...]  # the index of an enemy for each unit in round 1, and then for each in round 2
HEAT: Final = 40  # the loss in scrap that the search first puts up with


class Firefight:
    def __init__(self, view: View) -> None:
        self._view, units, enemies = view, view.units, view.enemies
        self._healths = [enemy.kind.hp * enemy.hp // 100 for enemy in enemies]
        self._costs = [enemy.kind.cost for enemy in enemies]
        self._shots = sorted(
            (tick, number, number + len(units) * (tick // view.round_ticks))
            for number, unit in enumerate(units)
            for tick in range(0, view.max_ticks, unit.kind.weapons[0].reload)
        )
        # For each unit, the enemies in range, with what their distance counts against them when it chooses.
        self._near = [
            {
                index: 20 * ((enemy.x - unit.x) ** 2 + (enemy.y - unit.y) ** 2)
                for index, enemy in enumerate(enemies)
                if dist(at(enemy), at(unit)) * TILE <= unit.kind.weapons[0].range
            }
            for unit in units
        ]

    def promise(self, targets: Sequence[int]) -> int:
        """The cost of all that die, and a little for each that nearly does."""
        units, enemies, left = self._view.units, self._view.enemies, self._healths.copy()
        aimed, kills, shots = list(targets), [0] * len(units), [unit.kind.weapons[0].shot for unit in units]
        for _, number, turn in self._shots:
            if left[target := aimed[turn]] <= 0:
                options = [
                    (800 * left[index] // enemies[index].kind.hp + far, index)
                    for index, far in self._near[number].items()
                    if left[index] > 0
                ]
                if not options:
                    continue
                target = aimed[turn] = min(options)[1]
            left[target] -= shots[number]
            if left[target] <= 0:
                kills[number] += self._costs[target]
                kind, combat = units[number].kind, self._view.rules.combat
                rank = sum(kills[number] >= step * kind.cost for step in combat.ranks)
                shots[number] = kind.weapons[0].shot * (100 + combat.rank_bonus * rank) // 100
        return sum(kills) + sum(
            cost * (full - now) ** 2 // (2 * full**2)
            for cost, full, now in zip(self._costs, self._healths, left, strict=True)
            if 0 < now < full
        )

    def improved(self, start: Targets, moves: int, most: int) -> list[Targets]:
        """The most promising that annealing meets. Every unit must have an enemy in range."""
        rng, now, met = Random(0), start, {start: self.promise(start)}
        for move in range(moves):
            turn = rng.randrange(len(start))
            varied = (*now[:turn], rng.choice([*self._near[turn % len(self._near)]]), *now[turn + 1 :])
            if varied not in met:
                met[varied] = self.promise(varied)
            if met[now] - met[varied] <= HEAT * (1 - 0.7 * move / moves) * rng.expovariate(1):
                now = varied
        return nlargest(20 * most, met, key=met.__getitem__)[::20]
