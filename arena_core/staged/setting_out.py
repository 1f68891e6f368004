"""Putting a position into an empty world."""

from arena_core.sim.reveal import reveal
from arena_core.sim.scale import METER, SCRAP
from arena_core.sim.things import Strike
from arena_core.sim.world import Side, World
from arena_core.staged.model import Holdings, Position


def set_out(world: World, position: Position, mirror: bool = False) -> None:
    """With `mirror`, blue is the world's second side."""
    blue, red = world.sides[::-1] if mirror else world.sides
    _give(blue, position.blue, flipped=False)
    _give(red, position.red, flipped=True)
    for x, y, left in position.ore:
        tile = world.board.tile(x, y)
        for side, own in ((blue, tile), (red, world.board.last - tile)):
            side.ore[own] = side.known_ore[own] = left * SCRAP
    reveal(world)
    for side in world.sides:
        side.events = []  # What is there from the start is no news.


def _give(side: Side, holdings: Holdings, flipped: bool) -> None:
    world = side.world

    def tile(x: int, y: int, size: int = 1) -> int:
        return world.board.tile(*(world.map.flip(x, y, size) if flipped else (x, y)))

    for piece in holdings.pieces:
        kind = world.kinds[piece.kind]
        at = tile(piece.x, piece.y, kind.size or 1)
        thing = side.add_building(kind, at) if kind.size else side.add_unit(kind, at)
        thing.hp = max(1, kind.hp * piece.health // 100)
    side.scrap, side.meter = holdings.scrap * SCRAP, holdings.meter * METER
    side.recharged.update(holdings.ready)
    side.strikes = [Strike(kind, tile(x, y), lands) for kind, x, y, lands in holdings.strikes]
