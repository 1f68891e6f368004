"""What the win chance reads of one side. It is all in the position: neither who plays nor its handicap."""

from functools import lru_cache
from math import isqrt
from typing import Final, NamedTuple

from arena_core.players.commander.odds import Force, Odds, joined
from arena_core.rules.model import ORE_PARTS
from arena_core.sim.harvest import income_of
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import HP, METER, SCRAP
from arena_core.sim.things import Thing
from arena_core.sim.world import Side, World

SERVED: Final = 9  # tiles from a drop-off to the ore that it serves
SIEGE: Final = 12  # tiles from what keeps the enemy in the battle


class Strength(NamedTuple):
    """Amounts are in scrap."""

    army: int  # by cost, allowing for wounds and rank
    strikers: int  # the part of it that can hit the ground, and so can win
    advanced: int  # the part that is in the enemy's half
    siege: int  # the strikers that are at the enemy's HQ
    odds: int  # of its army against the enemy's, in percent
    assault: int  # and against the enemy's army and towers together
    towers: int
    producers: int  # every building that makes or unlocks fighters
    buildings: int  # all but the HQ
    scrap: int  # in hand, or paid for what is not yet made
    income: int  # a minute
    earned: int  # in the whole battle
    miners: int
    ore: int  # left near its drop-offs
    hq: int  # hit points of all that is vital
    uplinks: int
    meter: int


def strengths(world: World) -> tuple[Strength, Strength]:
    """Blue's and red's."""
    blue, red = world.sides
    return _strength(blue), _strength(red)


def _strength(side: Side) -> Strength:
    foe, board = side.foe, side.board
    army = [unit for unit in side.units if unit.kind.in_army]
    strikers = [unit for unit in army if unit.kind.hits_ground]
    targets = [board.last - _tile(side, thing) for thing in foe.things.values() if thing.kind.vital]
    buildings = [building for building in side.buildings if not building.kind.vital]
    ours, theirs = _force(army), _force([unit for unit in foe.units if unit.kind.in_army])
    odds = odds_for(side.world.kinds)
    owed = sum(job.paid for base in side.bases for job in base.queue) + sum(s.kind.cost for s in side.sites)
    return Strength(
        army=_worth(side, army),
        strikers=_worth(side, strikers),
        advanced=_worth(side, [unit for unit in army if _is_advanced(side, unit)]),
        siege=_worth(side, [unit for unit in strikers if _is_near(side, unit, targets)]),
        odds=odds.of(ours, theirs),
        assault=odds.of(ours, joined(theirs, _force(foe.buildings))),
        towers=_worth(side, [building for building in buildings if building.kind.armed]),
        producers=_worth(side, [one for one in buildings if one.kind.makes or one.kind.needs_any]),
        buildings=_worth(side, buildings),
        scrap=side.scrap // SCRAP + owed,
        income=income_of(side),
        earned=side.earned // SCRAP,
        miners=_worth(side, [unit for unit in side.units if unit.kind.mines]),
        ore=_ore(side),
        hq=sum(thing.hp for thing in side.things.values() if thing.kind.vital) // HP,
        uplinks=sum(uplink.owner == 1 for uplink in side.uplinks),
        meter=side.meter // METER,
    )


def odds_for(kinds: dict[str, Kind]) -> Odds:
    return _odds(tuple(kinds.values()))


@lru_cache(maxsize=4)
def _odds(kinds: tuple[Kind, ...]) -> Odds:
    return Odds({kind.name: kind for kind in kinds})


def _force(fighters: list[Thing]) -> Force:
    force: Force = {}
    for thing in fighters:
        if thing.kind.armed:
            force[thing.kind] = force.get(thing.kind, 0) + isqrt(100 * thing.health())
    return force


def _worth(side: Side, owned: list[Thing]) -> int:
    """The wounded shoot as hard as the rest, so a thing is worth the square root of its health."""
    bonus = side.world.rules.combat.rank_bonus
    worth = 0
    for one in owned:
        health = 100 if one.hp == one.kind.hp else isqrt(100 * one.health())
        worth += one.kind.cost * health * (100 + bonus * one.rank)
    return worth // 10_000


def _tile(side: Side, thing: Thing) -> int:
    return side.board.under(thing.x, thing.y)


def _is_near(side: Side, unit: Thing, targets: list[int]) -> bool:
    return bool([at for at in targets if side.board.apart(unit.tile, at) <= SIEGE**2])


def _is_advanced(side: Side, unit: Thing) -> bool:
    board = side.board
    return board.apart(unit.tile, board.last - board.start) < board.apart(unit.tile, board.start)


def _ore(side: Side) -> int:
    board = side.board
    drop_offs = [_tile(side, base) for base in side.bases if base.kind.drop_off]
    served = {
        tiles[0]: tiles
        for at in drop_offs
        for tiles in board.fields
        if board.apart(tiles[0], at) <= SERVED**2
    }
    ore = sum([side.ore[tile] * side.world.ore_worth[tile] for tiles in served.values() for tile in tiles])
    return ore // (ORE_PARTS * SCRAP)
