"""Guessing who would win a fight. Integers only, so that every machine guesses alike."""

from math import isqrt
from typing import Final

from arena_core.players.commander.ground import Fighter
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import HP, TILE
from arena_core.view.model import Enemy

Force = dict[Kind, int]  # the health of all of each kind, in percent of one

SURE: Final = 1000  # the odds against nothing at all
STEPS: Final = 4  # in which a fight is played through
FINE: Final = 1_000_000_000
STALEMATE: Final = 12_000  # millionths added to both losses, so that two who cannot fight are level
# These were fitted to staged fights between mixed armies.
SPLASH: Final = 200  # percent: a blast seldom hits only one
FIRE: Final = 65  # percent of its fire that a gun with no range would land
RANGE: Final = 20  # percent more for each tile of range
FRONT: Final = (
    1  # tiles added to its range: the nearer a kind must stand, the more of the enemy's fire it draws
)


def force_of(things: list[Fighter]) -> Force:
    force: Force = {}
    for thing in things:
        if thing.kind.armed:
            # The wounded shoot as hard as the rest.
            force[thing.kind] = force.get(thing.kind, 0) + (thing.hp + 50) * 2 // 3
    return force


def joined(one: Force, other: Force, percent: int = 100) -> Force:
    """One force with this much of another."""
    force = dict(one)
    for kind, health in other.items():
        force[kind] = force.get(kind, 0) + health * percent // 100
    return force


def core(force: Force, kinds: int) -> Force:
    """The few kinds that most of its cost is in, since the time that odds take grows with the kinds."""
    return {kind: force[kind] for kind in sorted(force, key=lambda kind: -kind.cost * force[kind])[:kinds]}


def cost_of(force: Force) -> int:
    return sum([kind.cost * health for kind, health in force.items()]) // 100


def worth(things: list[Fighter]) -> int:
    return sum([thing.kind.cost for thing in things])


def hits(kind: Kind, enemy: Enemy) -> bool:
    return kind.hits_air if enemy.flying else kind.hits_ground


def ticks_to_raze(building: Kind, attackers: list[Fighter]) -> int:
    return 10 * building.hp // (sum([_harm(attacker.kind, building) for attacker in attackers]) or 1)


class Profile:
    """What the odds need to know of an armed kind."""

    def __init__(self, index: int, kind: Kind, armed: list[Kind]) -> None:
        self.index: int = index
        # In millionths of one victim a second.
        self.harm: list[int] = [1_000_000 * _harm(kind, other) // other.hp for other in armed]
        self.flies: bool = kind.moves == "air"
        self.hits_ground: int = int(kind.hits_ground)
        self.hits_air: int = int(kind.hits_air)
        self.exposure: int = 1000 * TILE // (FRONT * TILE + max([weapon.range for weapon in kind.weapons]))
        self.weight: int = max(1, kind.cost or kind.hp // HP // 10)


class Squad:
    """All of one kind in an imagined fight, counted in ten-thousandths of one."""

    __slots__ = ("exposed", "left", "losing", "profile")

    def __init__(self, profile: Profile, health: int) -> None:
        self.profile: Profile = profile
        self.left: int = 100 * health
        self.losing: int = 0  # a second
        self.exposed: int = 0  # its share of the enemy's fire, in no fixed unit


class Odds:
    def __init__(self, kinds: dict[str, Kind]) -> None:
        armed = [kind for kind in kinds.values() if kind.armed]
        self._profiles = {kind: Profile(index, kind, armed) for index, kind in enumerate(armed)}

    def of(self, ours: Force, theirs: Force) -> int:
        """In percent: 100 is an even fight, and 200 is like having twice the army.

        The fight is played through in a few steps, so that aircraft are seen to be safe once the flak is
        dead. Lanchester's square law then turns what each side has lost into odds.
        """
        we, they = self._squads(ours), self._squads(theirs)
        if not we or not they:
            return 0 if they else SURE
        our_start, their_start = _weight(we), _weight(they)
        for step in range(STEPS):
            lasts = min(_aim(we, they), _aim(they, we))
            if not lasts:
                break
            parts = 1000 * (STEPS - step)
            for squad in we + they:
                lost = squad.losing * lasts // parts
                squad.left = squad.left - lost if lost < squad.left else 0
        our_share, their_share = 1000 * _weight(we) // our_start, 1000 * _weight(they) // their_start
        our_loss, their_loss = 1_000_000 - our_share * our_share, 1_000_000 - their_share * their_share
        return isqrt(10_000 * (their_loss + STALEMATE) // (our_loss + STALEMATE))

    def gains(self, ours: Force, theirs: Force) -> dict[Kind, int]:
        """For each of their kinds, how much of its fire at us a second of our fire at it would silence."""
        we, gains = self._squads(ours), {}
        for kind in theirs:
            victim = self._profiles[kind]
            killed = sum([squad.left * squad.profile.harm[victim.index] for squad in we])
            harm = sum([squad.left * victim.harm[squad.profile.index] * squad.profile.weight for squad in we])
            gains[kind] = killed // 10_000 * (harm // 10_000)
        return gains

    def _squads(self, force: Force) -> list[Squad]:
        return [Squad(self._profiles[kind], health) for kind, health in force.items() if health > 0]


def _weight(squads: list[Squad]) -> int:
    weight = 0
    for squad in squads:
        weight += squad.left * squad.profile.weight
    return weight


def _aim(shooters: list[Squad], victims: list[Squad]) -> int:
    """Each squad spreads its fire over all that it can hit.

    Returns the milliseconds until the victims would all be gone, at that rate; at most a minute.
    """
    on_ground = in_air = 0
    for victim in victims:
        victim.exposed = victim.left * victim.profile.exposure
        if victim.profile.flies:
            in_air += victim.exposed
        else:
            on_ground += victim.exposed
    # How many of each squad fire at each exposed victim, in parts of which there are FINE.
    fire: list[tuple[int, list[int]]] = []
    for shooter in shooters:
        profile = shooter.profile
        if targets := on_ground * profile.hits_ground + in_air * profile.hits_air:
            fire.append((shooter.left * FINE // targets, profile.harm))
    weight = losing = 0
    for victim in victims:
        profile = victim.profile
        harm, index = 0, profile.index
        for spread, harms in fire:
            harm += spread * harms[index]
        victim.losing = harm // 1_000_000 * victim.exposed // FINE
        weight += victim.left * profile.weight
        losing += victim.losing * profile.weight
    return min(60_000, 1000 * weight // losing) if losing else 60_000 if weight else 0


def _harm(shooter: Kind, victim: Kind) -> int:
    """Damage in a second, with an allowance for range and splash."""
    flies = victim.moves == "air"
    total = 0
    for weapon in shooter.weapons:
        if weapon.air if flies else weapon.ground:
            harm = weapon.shot * 10 * weapon.against[victim.armour] // weapon.reload
            harm = harm * (weapon.against_air if flies else SPLASH if weapon.splash else 100)
            total += harm * (FIRE + RANGE * weapon.range // TILE) // 1_000_000
    return total
