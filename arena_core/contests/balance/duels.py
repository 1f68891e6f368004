"""Armies of one kind and equal cost on open ground: who beats whom, and who does each job best."""

from dataclasses import dataclass
from typing import Final

from arena_core.rules.model import Rules
from arena_core.sim.commands import Command
from arena_core.sim.groups import free_tile
from arena_core.sim.kinds import Kind, kinds_of
from arena_core.sim.scale import BEAT
from arena_core.sim.staging import flat_map, stage
from arena_core.sim.step import step
from arena_core.sim.world import Side, World

BUDGET: Final = 3200  # scrap a side
LONGEST: Final = 1500  # ticks
SIZE: Final = 48
LINE: Final = (17, 30)  # where each army forms up, in its own frame
AFAR: Final = (3, 44)  # and where one starts that has a journey to make
UPLINK: Final = "an Uplink"


@dataclass(frozen=True)
class Duel:
    """What is left of each side, as a share of its health, when one is gone or time is up."""

    kind: str
    foe: str  # a kind, or UPLINK
    left: float
    foe_left: float
    ticks: int

    @property
    def margin(self) -> float:
        return self.left - self.foe_left

    def reversed(self) -> "Duel":
        return Duel(self.foe, self.kind, self.foe_left, self.left, self.ticks)


def pairings(rules: Rules) -> list[tuple[str, str]]:
    """Each armed unit against each other, against towers, harvesters and a producer, and onto an Uplink."""
    kinds = list(kinds_of(rules).values())
    fighters = [kind for kind in kinds if kind.armed and not kind.size]
    producers = [kind for kind in kinds if kind.buildable and kind.makes]
    marks = [kind for kind in kinds if (kind.buildable and kind.armed) or kind.mines] + producers[:1]
    pairs = [(one, other) for n, one in enumerate(fighters) for other in fighters[n + 1 :] + marks]
    names = [(one.name, other.name) for one, other in pairs if _hits(one, other) or _hits(other, one)]
    return names + [(kind.name, UPLINK) for kind in fighters]


def _hits(kind: Kind, other: Kind) -> bool:
    return kind.hits_air if other.moves == "air" else kind.hits_ground


def fight(job: tuple[Rules, str, str]) -> Duel:
    rules, name, foe = job
    field = flat_map(SIZE, (0, SIZE - 3), [(SIZE // 2 - 1, SIZE // 2 - 1)])
    world = World(rules, field, 0, 50, LONGEST)
    for side in world.sides:
        side.vitals += 1  # No HQ stands on this field, and the duel must not end for want of one.
    if foe == UPLINK:
        return _capture(world, world.kinds[name])
    ours, theirs = world.sides
    full = [
        _line_up(ours, world.kinds[name], AFAR if world.kinds[foe].mines else LINE, BUDGET),
        _line_up(theirs, world.kinds[foe], LINE, BUDGET),
    ]
    while ours.things and theirs.things and not world.reason:
        step(world, [_charge(side) if world.tick % (4 * BEAT) == 0 else [] for side in world.sides])
    left = [sum(thing.hp for thing in side.things.values()) / full[n] for n, side in enumerate(world.sides)]
    return Duel(name, foe, round(left[0], 3), round(left[1], 3), world.tick)


def _capture(world: World, kind: Kind) -> Duel:
    """A party that a side could spare."""
    side = world.sides[0]
    _line_up(side, kind, LINE, BUDGET // 16)
    x, y = side.board.xy(side.uplinks[0].corner)
    step(world, [[Command("move", tuple(side.things), x=x, y=y)], []])
    while not side.uplinks[0].owner and not world.reason:
        step(world, [[], []])
    return Duel(kind.name, UPLINK, 1, 1 - side.uplinks[0].owner, world.tick)


def _line_up(side: Side, kind: Kind, at: tuple[int, int], budget: int) -> int:
    """Returns the health of them all."""
    count = min(max(1, round(budget / max(1, kind.cost))), 64)
    for number in range(count):
        if kind.size:
            row, column = divmod(number, 4)
            gap = kind.size + 1
            stage(side, kind.name, (at[0] - column * gap % 16, at[1] + row * gap % 16))
        else:
            stage(side, kind.name, side.board.xy(free_tile(side, kind.moves, side.board.tile(*at))))
    return count * kind.hp


def _charge(side: Side) -> list[Command]:
    """Those that have stopped go for the nearest enemy, seen or not, so that every duel is fought out."""
    board = side.board
    idle = [unit for unit in side.units if unit.kind.armed and not unit.order and not unit.guns[0].target]
    if not idle:
        return []
    foes = [board.last - thing.tile for thing in side.foe.things.values()]
    x, y = board.xy(min(foes, key=lambda tile: board.apart(tile, idle[0].tile)))
    return [Command("attack_move", tuple(unit.id for unit in idle), x=x, y=y)]


@dataclass(frozen=True)
class Niche:
    kind: str
    loses_to: list[str]
    best_against: list[str]  # no rival beats these by as much, or as soon if neither takes a loss

    @property
    def met(self) -> bool:
        return bool(self.loses_to and self.best_against)


def niches(rules: Rules, duels: list[Duel]) -> list[Niche]:
    fighters = [name for name, unit in rules.units.items() if unit.weapons]
    duels = sorted(duels + [duel.reversed() for duel in duels], key=lambda duel: (duel.foe, duel.kind))
    duels = [duel for duel in duels if duel.kind in fighters]
    # Aircraft are compared with aircraft, or they would be best against all that cannot shoot upward.
    best: dict[tuple[str, bool], Duel] = {}
    for duel in duels:
        job = duel.foe, rules.units[duel.kind].moves == "air"
        rival = best.get(job)
        if duel.margin > 0 and (rival is None or (duel.margin, -duel.ticks) > (rival.margin, -rival.ticks)):
            best[job] = duel
    return [
        Niche(
            name,
            [duel.foe for duel in duels if duel.kind == name and duel.foe in fighters and duel.margin < 0],
            [duel.foe for duel in best.values() if duel.kind == name],
        )
        for name in fighters
    ]
