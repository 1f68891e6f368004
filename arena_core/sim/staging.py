"""Setting up a position by hand, for duels, drills and tests. Tiles are in the frame of their side."""

from collections.abc import Iterable, Mapping

from arena_core.maps.model import UPLINK_SIZE, GameMap, square
from arena_core.rules.checks import GROUND
from arena_core.sim.reveal import reveal
from arena_core.sim.things import Thing
from arena_core.sim.world import Side

Tile = tuple[int, int]


def flat_map(
    size: int, start: Tile, uplinks: Iterable[Tile] = (), paint: Mapping[str, Iterable[Tile]] | None = None
) -> GameMap:
    """Open ground. `paint` gives the tiles of each other symbol; they and the Uplinks are mirrored."""
    rows = [[GROUND] * size for _ in range(size)]
    for symbol, tiles in (paint or {}).items():
        for x, y in tiles:
            rows[y][x] = rows[-1 - y][-1 - x] = symbol
    far = size - UPLINK_SIZE
    corners = sorted({corner for x, y in uplinks for corner in ((x, y), (far - x, far - y))})
    for x, y in (tile for corner in corners for tile in square(*corner, UPLINK_SIZE)):
        rows[y][x] = GROUND
    return GameMap(name="stage", rows=["".join(row) for row in rows], start=start, uplinks=corners)


def stage(side: Side, name: str, at: Tile, health: int = 100, centred: bool = False) -> Thing:
    """A building with its top-left on this tile, or a unit on it: in its lane, unless `centred`."""
    kind, tile = side.world.kinds[name], side.board.tile(*at)
    thing = side.add_building(kind, tile) if kind.size else side.add_unit(kind, tile)
    if centred and not kind.size:
        thing.x, thing.y = side.board.centre(tile)
    thing.hp = kind.hp * health // 100
    reveal(side.world)
    return thing
