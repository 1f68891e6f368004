"""Guessing who would win a fight. Integers only, so that every machine guesses alike."""

from collections.abc import Iterable
from math import isqrt

from arena_core.sim.kinds import Kind
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy, Own

Force = dict[Kind, int]  # the health of all of each kind, in percent of one

SPLASH = 170  # percent: a blast seldom hits only one
RANGE = 10  # percent more for each tile of range
SURE = 1000  # the odds against nothing at all


def force_of(things: Iterable[Own | Enemy]) -> Force:
    force: Force = {}
    for thing in things:
        # The wounded shoot as hard as the rest.
        force[thing.kind] = force.get(thing.kind, 0) + (thing.hp + 50) * 2 // 3
    return force


def worth(things: Iterable[Own | Enemy]) -> int:
    return sum(thing.kind.cost for thing in things)


def hits(kind: Kind, enemy: Enemy) -> bool:
    return kind.hits_air if enemy.flying else kind.hits_ground


class Odds:
    def __init__(self, kinds: dict[str, Kind]) -> None:
        self._harm = {one: {other: _harm(one, other) for other in kinds.values()} for one in kinds.values()}

    def of(self, ours: Force, theirs: Force) -> int:
        """In percent: 100 is an even fight, and 200 is like having twice the army."""
        against = self._might(theirs, ours)
        return min(SURE, 100 * self._might(ours, theirs) // against) if against else SURE

    def use(self, kind: Kind, theirs: Force) -> int:
        """How much a scrap spent on this kind does against that force."""
        total = sum(other.cost * health for other, health in theirs.items()) or 1
        dealt = sum(self._harm[kind][other] * other.cost * health for other, health in theirs.items())
        taken = sum(self._harm[other][kind] * health for other, health in theirs.items())
        # The floor stands for whatever it would build once it saw them.
        taken = taken + sum(max(self._harm[other].values()) * health for other, health in theirs.items()) // 3
        return isqrt(1_000_000 * kind.hp * dealt // (taken or 1)) // max(1, kind.cost) if total else 0

    def _might(self, force: Force, against: Force) -> int:
        """Lanchester's square law: each fights with the root of its health times its fire."""
        total = sum(other.hp * health for other, health in against.items())
        might = 0
        for kind, count in force.items():
            harm = self._harm[kind]
            dealt = exposed = 0
            for other, health in against.items():
                if harm[other]:
                    dealt += harm[other] * other.hp * health
                    exposed += other.hp * health
            if exposed:
                # A gun is kept busy as long as it can hit a fair part of the enemy.
                might += count * isqrt(kind.hp * dealt // max(exposed, total // 2))
        return might


def _harm(shooter: Kind, victim: Kind) -> int:
    """Damage in ten ticks, with an allowance for range and splash."""
    flies = victim.moves == "air"
    total = 0
    for weapon in shooter.weapons:
        if weapon.air if flies else weapon.ground:
            harm = weapon.shot * 10 * weapon.against[victim.armour] // weapon.reload
            harm = harm * (weapon.against_air if flies else SPLASH if weapon.splash else 100)
            total += harm * (65 + RANGE * weapon.range // TILE) // 1_000_000
    return total
