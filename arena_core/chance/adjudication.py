"""When a battle is as good as decided."""

from typing import Final

from arena_core.chance.model import win_chance
from arena_core.fitted import fitted
from arena_core.records.schema import BenchInfo, Colour
from arena_core.sim.world import World

HELD: Final = 200  # ticks for which the leader must have been so sure
NEEDED: Final = 1800  # ticks that it must have left, since a battle that runs out of time is drawn
CHECK_EVERY: Final = 600  # ticks, in a bench


class Adjudicator:
    """Is shown a battle between each two rounds, and names the winner once there is no doubt."""

    def __init__(self, sure: float | None = None) -> None:
        """`sure` is the chance that leaves no doubt. It is fitted along with the chance itself."""
        self._sure: float = sure or fitted("chance")["sure"]
        self._leader: Colour | None = None
        self._since = 0

    def see(self, world: World) -> Colour | None:
        return self.note(world.tick, world.max_ticks, win_chance(world))

    def note(self, tick: int, max_ticks: int, chance: float) -> Colour | None:
        leader: Colour | None = (
            "blue" if chance >= self._sure else "red" if 1 - chance >= self._sure else None
        )
        if leader != self._leader:
            self._leader, self._since = leader, tick
        return leader if tick - self._since >= HELD and max_ticks - tick >= NEEDED else None


def checked(bench: BenchInfo, world: World) -> BenchInfo:
    """With what a check finds, if one is due. It gives no win, since a player may lead and not finish."""
    since = world.tick - bench.first_check
    if bench.hopeless or since < 0 or since % CHECK_EVERY or world.max_ticks - world.tick < NEEDED:
        return bench
    chance = round(win_chance(world), 6)
    found = {"chance": bench.chance if since else chance, "hopeless": chance <= bench.least}
    return bench.model_copy(update=found)
