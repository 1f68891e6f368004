"""Sharing out blows among targets, when only kills count."""

from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from arena_core.maps.model import Tile

Picks = tuple[int, ...]  # for each blow, the index of its aim
HEAT: Final = 0.3  # the loss that annealing first puts up with, in targets of the mean worth
FINALISTS: Final = 30
STARTS: Final = 10  # rich aims that a player who works by hand starts from


class Aim(NamedTuple):
    at: Tile
    caught: tuple[int, ...]  # indexes of targets


class Blow(NamedTuple):
    damage: int
    aims: Sequence[Aim]  # at least one


class Puzzle(NamedTuple):
    healths: Sequence[int]
    worths: Sequence[int]
    blows: Sequence[Blow]

    def left(self, picks: Sequence[int | None]) -> list[int]:
        """Each target's health after the blows that have been aimed."""
        left = list(self.healths)
        for blow, pick in zip(self.blows, picks, strict=True):
            for target in () if pick is None else blow.aims[pick].caught:
                left[target] -= blow.damage
        return left

    def points(self, picks: Picks) -> int:
        return sum(worth for worth, left in zip(self.worths, self.left(picks), strict=True) if left <= 0)

    def reach(self, blows: Sequence[Blow]) -> list[int]:
        """The most damage that these blows can do to each target."""
        reach = [0] * len(self.healths)
        for blow in blows:
            for target in {target for aim in blow.aims for target in aim.caught}:
                reach[target] += blow.damage
        return reach

    def promise(self, left: Sequence[int], reach: Sequence[int], damage: int = 0) -> list[int]:
        """After this much more damage: a dead target's worth, and a part for one that can yet be killed."""
        return [
            worth
            if now <= damage
            else 0
            if now > damage + more
            else worth * (full - now + damage) ** 2 // full**2
            for worth, full, now, more in zip(self.worths, self.healths, left, reach, strict=True)
        ]

    def outlooks(self, blow: Blow, left: Sequence[int], reach: Sequence[int]) -> list[int]:
        """The promise of all the targets after each aim of a blow."""
        missed, hit = self.promise(left, reach), self.promise(left, reach, blow.damage)
        base, gain = sum(missed), [new - old for new, old in zip(hit, missed, strict=True)].__getitem__
        return [base + sum(map(gain, aim.caught)) for aim in blow.aims]


def searched(puzzle: Puzzle, width: int) -> list[Picks]:
    """The best answers of a beam search and of much work by hand, the very best first."""
    beam: dict[tuple[int, ...], Picks] = {tuple(puzzle.healths): ()}
    for number, blow in enumerate(puzzle.blows, 1):
        reach = puzzle.reach(puzzle.blows[number:])
        steps = [
            (outlook, left, picks, pick)
            for left, picks in beam.items()
            for pick, outlook in enumerate(puzzle.outlooks(blow, left, reach))
        ]
        beam = {}
        for _, left, picks, pick in nlargest(3 * width, steps, key=itemgetter(0)):
            after = list(left)
            for target in blow.aims[pick].caught:
                after[target] = max(0, after[target] - blow.damage)
            if len(beam) < width:
                beam.setdefault(tuple(after), (*picks, pick))
    answers = [*beam.values()][:FINALISTS]
    answers = [_polished(puzzle, picks) for picks in answers] + by_hand(puzzle, 4 * STARTS)
    return sorted(dict.fromkeys(answers), key=puzzle.points, reverse=True)


def annealed(puzzle: Puzzle, moves: int, seed: int = 0) -> Picks:
    """For many blows: one at a time is moved at random, and the loss that is put up with dwindles."""
    rng, picks = Random(seed), [0] * len(puzzle.blows)
    left, most = puzzle.left(picks), puzzle.reach(puzzle.blows)
    values = [  # by the health that is left, where an index below 0 reads the worth from the end
        [worth, *(worth * (full - now) ** 2 // (2 * full**2) for now in range(1, full + 1)), *[worth] * more]
        for worth, full, more in zip(puzzle.worths, puzzle.healths, most, strict=True)
    ]
    options = [(number, pick) for number, blow in enumerate(puzzle.blows) for pick in range(len(blow.aims))]
    heat, value, top, best = HEAT * fmean(puzzle.worths), 0, -1, tuple(picks)
    for move, (number, pick) in enumerate(rng.choices(options, k=moves)):
        (damage, aims), gain = puzzle.blows[number], 0
        old, new = aims[picks[number]].caught, aims[pick].caught
        for target in old:
            if target not in new:
                gain += values[target][left[target] + damage] - values[target][left[target]]
        for target in new:
            if target not in old:
                gain += values[target][left[target] - damage] - values[target][left[target]]
        if gain >= 0 or -gain < heat * (1 - 0.7 * move / moves) * rng.expovariate(1):
            for target in old:
                left[target] += damage
            for target in new:
                left[target] -= damage
            picks[number], value = pick, value + gain
            if value > top:
                top, best = value, tuple(picks)
    return _polished(puzzle, best)


def by_hand(puzzle: Puzzle, starts: int = STARTS) -> list[Picks]:
    """What careful thought finds, best first: after a rich aim, each blow goes where it does most."""
    answers, count = [], len(puzzle.blows)
    firsts = [n for n, blow in enumerate(puzzle.blows) if blow not in puzzle.blows[:n]][:starts]
    for first in firsts:
        order = sorted(range(count), key=lambda number: abs(number - first))
        reaches = [
            puzzle.reach([puzzle.blows[later] for later in order[done + 1 :]]) for done in range(count)
        ]
        outlooks = puzzle.outlooks(puzzle.blows[first], puzzle.healths, reaches[0])
        for hunch in nlargest(starts // len(firsts), range(len(outlooks)), key=outlooks.__getitem__):
            picks: list[int | None] = [hunch if number == first else None for number in range(count)]
            for number, reach in zip(order[1:], reaches[1:], strict=True):
                picks[number] = _best_aim(puzzle, picks, number, reach)
            answers.append(_polished(puzzle, tuple(pick or 0 for pick in picks)))
    return sorted(answers, key=puzzle.points, reverse=True)


def _best_aim(puzzle: Puzzle, picks: Sequence[int | None], number: int, reach: Sequence[int]) -> int:
    others = [None if each == number else pick for each, pick in enumerate(picks)]
    outlooks = puzzle.outlooks(puzzle.blows[number], puzzle.left(others), reach)
    return outlooks.index(max(outlooks))


def _polished(puzzle: Puzzle, picks: Picks) -> Picks:
    """Each blow in turn is aimed again, and moved if it then kills more."""
    nothing = [0] * len(puzzle.healths)
    for number in range(len(picks)):
        moved = (*picks[:number], _best_aim(puzzle, picks, number, nothing), *picks[number + 1 :])
        picks = max(picks, moved, key=puzzle.points)
    return picks
