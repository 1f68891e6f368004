"""Armies in which the best series of hammers is hard to see."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist, sqrt
from typing import Final, NamedTuple

from arena_core.drills.kit.aiming import HAMMER, LEEWAY, Target, strike_puzzle
from arena_core.drills.kit.geometry import around
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import EnemyOrder
from arena_core.drills.kit.sharing import Picks, Puzzle, by_hand
from arena_core.maps.model import Tile

FIRST_CHANGES: Final = 25
BESIDE: Final = 3.5  # tiles
BEACON: Final = 0.03  # of ease, for each strike of the best series that catches more than any other could
DRAWS: Final = 200  # for each unit
EASY: Final = 0.84  # an army with this much ease after its first changes is given up
HARD: Final = 0.64  # and one with this little is changed no more


class _Army(NamedTuple):
    targets: list[Target]
    best: list[Tile]  # the best series that is known
    ease: float  # the share of its points that the better answers by hand earn
    spoilers: list[Target]  # those that only the other answers destroy, the most rewarding first


@dataclass
class Muster:
    layout: Layout
    landings: Sequence[float]
    spot: Callable[[], Tile]  # draws a tile of the ground that the army crosses
    draw: Callable[[Tile, float], Target | None]  # a unit that is on this tile at this second, if it can be
    company: int  # the most that a new unit may have marching beside it, since a party is easily seen

    def march(self, size: int, changes: int) -> None:
        """Set out an army. Each unit is sent to a tile of its own, or it would turn aside to find one."""
        layout, ends = self.layout, set[Tile]()
        for target in sorted(self._army(size, changes), key=self._tiles_left):
            x, y = target.end(layout.size)
            while (x, y) in ends:
                x, y = x - target.heading[0], y - target.heading[1]
            ends.add((x, y))
            layout.add("red", target.kind, target.tile, target.health)
            layout.enemy_orders.append(EnemyOrder("move", [target.tile], (x, y)))

    def _army(self, size: int, changes: int) -> list[Target]:
        """A random one, changed a few units at a time so that work by hand falls further behind."""
        rng, targets = self.layout.rng, list[Target]()
        while len(targets) < size:
            targets.append(self._recruit(targets, []))
        army = self._judged(targets, [])
        for change in range(changes):
            leaving = rng.sample(army.spoilers[:6], rng.randint(0, min(2, len(army.spoilers))))
            leaving += rng.sample(army.targets, 1)
            targets = [target for target in army.targets if target not in leaving]
            while len(targets) < size:
                targets.append(self._recruit(targets, army.best if rng.random() < 0.5 else []))
            army = min(self._judged(targets, army.best), army, key=lambda army: army.ease)
            if change == FIRST_CHANGES and army.ease > EASY:
                raise Unfit
            if army.ease < HARD:
                break
        return army.targets

    def _recruit(self, others: Sequence[Target], series: Sequence[Tile]) -> Target:
        """One that this series destroys with no blow to spare, if there is such a one, or else any."""
        layout, rng, rules = self.layout, self.layout.rng, self.layout.rules
        radius, taken = rules.calldowns[HAMMER].radius - LEEWAY, {target.tile for target in others}
        for attempt in range(DRAWS):
            strikes = list(zip(series, self.landings, strict=False)) if attempt < DRAWS / 2 else []
            tile, due = rng.choice(strikes) if strikes else (self.spot(), rng.choice(self.landings))
            target = self.draw(around(tile, radius * sqrt(rng.random()), rng.random()), due)
            if target and target.tile not in taken and layout.is_quiet(target.tile):
                hits = sum(dist(target.place(rules, layout.size, due), aim) <= radius for aim, due in strikes)
                least = 2 if attempt < DRAWS / 3 else 1  # One that two strikes share ties them together.
                fits = not strikes or least <= hits == target.blows(rules)
                if fits and self._beside(target, others) <= self.company and self._has_room(target, others):
                    return target
        raise Unfit

    def _tiles_left(self, target: Target) -> float:
        """From the end of its march, as the last strike lands."""
        size = self.layout.size
        return dist(target.place(self.layout.rules, size, self.landings[-1]), target.end(size))

    def _has_room(self, target: Target, others: Sequence[Target]) -> bool:
        """No two come to the same end in time to be struck there."""
        end = target.end(self.layout.size)
        rivals = [other for other in others if other.end(self.layout.size) == end]
        return not rivals or sum(self._tiles_left(each) < 3 for each in [target, *rivals]) < 2

    def _beside(self, target: Target, others: Sequence[Target]) -> int:
        rules, size, due = self.layout.rules, self.layout.size, self.landings[1]
        here = target.place(rules, size, due)
        places = (other.place(rules, size, due) for other in others if other.heading == target.heading)
        return sum(dist(here, place) <= BESIDE for place in places)

    def _judged(self, targets: list[Target], series: Sequence[Tile]) -> _Army:
        puzzle = strike_puzzle(self.layout.rules, self.layout.size, targets, self.landings)
        answers = by_hand(puzzle)
        best = max([answers[0], *self._picks(puzzle, targets, series)], key=puzzle.points)
        better, left = answers[: len(answers) // 2], puzzle.left(best)
        rewards = Counter[Target]()
        for answer in better:
            for target, worth, spared, now in zip(
                targets, puzzle.worths, left, puzzle.left(answer), strict=True
            ):
                if now <= 0 < spared:
                    rewards[target] += worth
        beacons = sum(
            len(blow.aims[pick].caught) > len(blow.aims[:2][-1].caught)
            for blow, pick in zip(puzzle.blows, best, strict=True)
        )
        return _Army(
            targets,
            [blow.aims[pick].at for blow, pick in zip(puzzle.blows, best, strict=True)],
            sum(map(puzzle.points, better)) / len(better) / max(1, puzzle.points(best)) + BEACON * beacons,
            [target for target, _ in rewards.most_common()],
        )

    def _picks(self, puzzle: Puzzle, targets: Sequence[Target], series: Sequence[Tile]) -> list[Picks]:
        """The aims that catch all that the series does, if there is one."""
        rules, size, picks = self.layout.rules, self.layout.size, []
        radius = rules.calldowns[HAMMER].radius - LEEWAY
        for blow, tile, due in zip(puzzle.blows, series, self.landings, strict=False):
            places = (target.place(rules, size, due) for target in targets)
            caught = {index for index, place in enumerate(places) if dist(place, tile) <= radius}
            picks.append(next(pick for pick, aim in enumerate(blow.aims) if caught.issubset(aim.caught)))
        return [tuple(picks)] if picks else []
