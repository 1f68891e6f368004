"""Losses that were close in time and place, gathered into fights and raids."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from arena_core.maps.model import GameMap
from arena_core.records.schema import Colour, other
from arena_core.rules.model import Body, Rules
from arena_core.sim.events import Event

LULL = 120  # ticks without a loss that end a clash
LONGEST = 600  # ticks; a siege is told a minute at a time
REACH = 15  # tiles from the first loss


class Loss(NamedTuple):
    tick: int
    side: Colour
    kind: str
    at: tuple[int, int]
    cost: int
    economic: bool  # a harvester, or a building

    @classmethod
    def of(cls, event: Event, side: Colour, at: tuple[int, int], rules: Rules) -> "Loss":
        lost, unit = body(rules, event.kind), rules.units.get(event.kind)
        # An HQ has no price, so its health stands for one.
        return cls(event.tick, side, event.kind, at, lost.cost or lost.hp, not unit or unit.mines)


@dataclass(slots=True)
class Clash:
    losses: list[Loss]

    @property
    def start(self) -> int:
        return self.losses[0].tick

    @property
    def end(self) -> int:
        return self.losses[-1].tick

    @property
    def at(self) -> tuple[int, int]:
        """Where the middle loss fell: unlike an average, that is always a place where someone stood."""
        return self.losses[len(self.losses) // 2].at

    def kinds(self, side: Colour) -> list[str]:
        return [loss.kind for loss in self.losses if loss.side == side]

    def cost(self, side: Colour | None = None) -> int:
        return sum(loss.cost for loss in self.losses if side in (None, loss.side))

    @property
    def victor(self) -> Colour | None:
        """The side that lost clearly less."""
        loser: Colour = "blue" if self.cost("blue") > self.cost("red") else "red"
        return other(loser) if self.cost(loser) * 4 > self.cost(other(loser)) * 5 else None

    @property
    def raider(self) -> Colour | None:
        """The other side, if most of what one side lost was harvesters and buildings."""
        harm = {loss.side: 0 for loss in self.losses}
        for loss in self.losses:
            harm[loss.side] += loss.cost * loss.economic
        victim = max(harm, key=harm.__getitem__)
        return other(victim) if harm[victim] * 2 > self.cost(victim) else None


def body(rules: Rules, kind: str) -> Body:
    return rules.units[kind] if kind in rules.units else rules.buildings[kind]


def biggest_clashes(losses: Iterable[Loss], most: int) -> list[Clash]:
    """The costliest few, in order of time. A lone soldier's death is no story, but a harvester's is."""
    clashes: list[Clash] = []
    for loss in sorted(losses):
        for clash in reversed(clashes[-8:]):
            running = loss.tick - clash.end <= LULL and loss.tick - clash.start <= LONGEST
            if running and dist(loss.at, clash.losses[0].at) <= REACH:
                clash.losses.append(loss)
                break
        else:
            clashes.append(Clash([loss]))
    told = [clash for clash in clashes if len(clash.losses) > 2 or clash.raider]
    return sorted(sorted(told, key=Clash.cost, reverse=True)[:most], key=lambda clash: clash.start)


def place(terrain: GameMap, at: tuple[int, int], near: str, far: str) -> str:
    return f"{region(terrain, at, near, far)} ({at[0]},{at[1]})"


def region(terrain: GameMap, at: tuple[int, int], near: str, far: str) -> str:
    """A tile in words. `near` owns the base at the lower left of this frame, and `far` the other."""
    home, away = dist(at, terrain.start), dist(at, terrain.enemy_start)
    whose = near if home < away else far
    if min(home, away) <= 11:
        return f"at {whose} base"
    if any(dist(at, uplink) <= 5 for uplink in terrain.uplinks):
        return "at an Uplink"
    if abs(home - away) * 5 >= home + away:
        return f"in {whose} half"
    return "on a flank" if dist(at, terrain.flip(*at)) > 2 * terrain.width / 3 else "in midfield"
