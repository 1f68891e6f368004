"""Supply drops. Each pair comes from the seed and its number alone."""

from functools import lru_cache
from typing import Final

from arena_core.sim.board import Board
from arena_core.sim.dice import Dice
from arena_core.sim.scale import BEAT, METER, SCRAP, span, ticks
from arena_core.sim.things import ABOARD, Crate, Thing
from arena_core.sim.world import Side, World

PRIZES: Final = ("scrap", "rank", "repairs", "meter")
FROM_TWIN: Final = 36  # squared tiles


def supply(world: World) -> None:
    rule = world.rules.drops
    since = world.tick + BEAT - max(BEAT, ticks(rule.first) - ticks(rule.warning))
    if since >= 0 and since % ticks(rule.every) < BEAT:
        _announce(world, since // ticks(rule.every))
    if not world.sides[0].crates:
        return
    finders = [{crate.tile: _finder(side, crate) for crate in side.crates} for side in world.sides]
    for index, side in enumerate(world.sides):
        for crate in list(side.crates):
            ours, theirs = finders[index][crate.tile], finders[1 - index][world.board.last - crate.tile]
            # While both sides touch a crate it goes to neither.
            if (ours is None) != (theirs is None) or crate.ends <= world.tick + BEAT:
                side.crates.remove(crate)
            if ours is not None and theirs is None:
                _open(side, crate)


@lru_cache(maxsize=7)
def _spots(board: Board) -> list[int]:
    tracks = board.gaits["tracks"]
    from_start = board.apart(board.start, board.last - board.start) // 16
    return [
        tile
        for tile in tracks.regions[tracks.region[board.start]]
        if board.buildable[tile]
        and min(board.apart(tile, board.start), board.apart(tile, board.last - board.start)) >= from_start
        and board.apart(tile, board.last - tile) >= FROM_TWIN
    ]


def _announce(world: World, number: int) -> None:
    board, rule, spots = world.board, world.rules.drops, _spots(world.board)
    if not spots:
        return
    dice = Dice(f"drop {world.seed} {number}")
    tile, prize = spots[dice.below(len(spots))], PRIZES[dice.below(len(PRIZES))]
    lands = ticks(rule.first) + number * ticks(rule.every)
    for side in world.sides:
        side.crates = [crate for crate in side.crates if crate.tile not in (tile, board.last - tile)]
        side.crates += [
            Crate(spot, prize, lands, lands + ticks(rule.lasts)) for spot in (tile, board.last - tile)
        ]


def _around(side: Side, crate: Crate, radius: int) -> list[Thing]:
    x, y = side.board.centre(crate.tile)
    return [
        unit
        for unit in side.units
        if -radius <= unit.x - x <= radius
        and (unit.x - x) ** 2 + (unit.y - y) ** 2 <= radius * radius
        and unit.order != ABOARD
    ]


def _finder(side: Side, crate: Crate) -> Thing | None:
    if crate.lands <= side.world.tick:
        for unit in _around(side, crate, span(side.world.rules.drops.touch)):
            if not unit.kind.mines:
                return unit
    return None


def _open(side: Side, crate: Crate) -> None:
    rules = side.world.rules
    side.announce("crate", crate.prize, 0, crate.tile)
    if crate.prize == "scrap":
        side.scrap += rules.drops.scrap * SCRAP
    elif crate.prize == "meter":
        side.charge(rules.drops.meter * METER)
    for unit in _around(side, crate, span(rules.drops.radius)):
        if crate.prize == "repairs":
            unit.hp = unit.kind.hp
        elif crate.prize == "rank" and unit.kind.armed and unit.rank < len(rules.combat.ranks):
            unit.rank += 1
