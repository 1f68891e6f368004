"""Where a building may go, and where a sensible player would put it. Decided from a side's view alone."""

from collections.abc import Sequence
from math import isqrt
from typing import Final

from arena_core.maps.model import square
from arena_core.sim.commands import Command
from arena_core.sim.construct import gap
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, SiteView, Tile, View

SERVED: Final = 6  # a field this near a drop-off needs no other
FORWARD: Final = 6  # tiles from the heart of a base to its defences
CRAMPED: Final = 3  # tiles farther that a building goes to have a free lane all round

Square = tuple[int, int, int]  # x, y, size


class Plots:
    """The ground round a side's base. `planned` buildings count as standing, and need no sight yet."""

    def __init__(self, view: View, bases: Sequence[Own], planned: Sequence[SiteView] | None = None) -> None:
        self.view = view
        self.needs_sight = planned is None
        self.reach = [(base.x, base.y, base.kind.size or 1, base.kind.build_radius) for base in bases]
        self.reach += [
            (*site.at, site.kind.size, site.kind.build_radius) for site in planned or () if site.at
        ]
        self.squares: list[Square] = [(x, y, size) for x, y, size, _ in self.reach]
        self._region = view.board.gaits["tracks"].region
        self._regions = {self._region[view.board.tile(x, y)] for x, y, _ in self.squares}
        enemies = [(enemy.x, enemy.y, enemy.kind.size) for enemy in view.enemy_buildings]
        self.taken = {tile for plot in self.squares + enemies for tile in square(*plot)}

    def obstacle(self, x: int, y: int, size: int) -> str:
        """What rules this spot out, if anything."""
        board = self.view.board
        tiles = square(x, y, size)
        if x < 0 or y < 0 or x + size > board.width or y + size > board.height:
            return "runs off the map"
        if not all(board.buildable[board.tile(*tile)] for tile in tiles):
            return "is not all buildable ground"
        if any(tile in self.taken for tile in tiles):
            return "is taken"
        if all(gap(x, y, size, *plot) > radius for *plot, radius in self.reach):
            return "is too far from your buildings"
        if self._region[board.tile(x, y)] not in self._regions:
            return "is cut off from your buildings"
        if self.needs_sight and not all(self.view.sight.covers(*tile) for tile in tiles):
            return "is out of sight"
        return "would close the gap between two obstacles" if self._walls(x, y, size) else ""

    def _open(self, tile: Tile) -> bool:
        board = self.view.board
        on_map = 0 <= tile[0] < board.width and 0 <= tile[1] < board.height
        return on_map and board.gaits["tracks"].speeds[board.tile(*tile)] > 0 and tile not in self.taken

    def _walls(self, x: int, y: int, size: int) -> bool:
        """If the open tiles round a spot are one unbroken arc, whatever went through it can go round it."""
        ring = [self._open(tile) for tile in _ring(x, y, size)]
        arcs = sum(ring[index] and not ring[index - 1] for index in range(len(ring)))
        touched = [plot for plot in self.squares if gap(x, y, size, *plot) == 1]
        covered = square(x, y, size)
        return arcs > 1 or any(
            not any(self._open(door) and door not in covered for door in _doors(*plot))
            for plot in [(x, y, size), *touched]
        )

    def within_reach(self, size: int) -> set[Tile]:
        """The spots that are near enough to a base, legal or not."""
        return {
            (x, y)
            for left, top, extent, radius in self.reach
            for y in range(top - radius - size + 1, top + extent + radius)
            for x in range(left - radius - size + 1, left + extent + radius)
        }

    def nearest(self, size: int, wish: Tile, roomy: bool = False, avoid: Sequence[Tile] = ()) -> Tile | None:
        """The legal spot nearest to `wish`; if `roomy`, a little farther rather than against something."""
        spots = self.within_reach(size)
        best, least = None, 0
        for distance, spot in _nearest_first(spots.difference(avoid), wish):
            if best and distance >= least:
                break
            if not self.obstacle(*spot, size):
                cramped = roomy and not all(self._open(tile) for tile in _ring(*spot, size))
                score = distance + 10 * CRAMPED * cramped
                if best is None or score < least:
                    best, least = spot, score
        return best


def _distance(one: Tile, other: Tile) -> int:
    """In tenths of a tile."""
    return isqrt(100 * ((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2))


def _nearest_first(spots: set[Tile], wish: Tile) -> list[tuple[int, Tile]]:
    wish_x, wish_y = wish
    return sorted(
        [(isqrt(100 * ((dx := x - wish_x) * dx + (dy := y - wish_y) * dy)), (x, y)) for x, y in spots]
    )


def _ring(x: int, y: int, size: int) -> list[Tile]:
    """The tiles round a square, clockwise."""
    side = range(size + 1)
    return (
        [(x - 1 + step, y - 1) for step in side]
        + [(x + size, y - 1 + step) for step in side]
        + [(x + size - step, y + size) for step in side]
        + [(x - 1, y + size - step) for step in side]
    )


def _doors(x: int, y: int, size: int) -> list[Tile]:
    """The ring without its corners."""
    return [tile for index, tile in enumerate(_ring(x, y, size)) if index % (size + 1)]


def natural_spot(view: View, bases: Sequence[Own], kind: Kind) -> Tile:
    """Drop-offs by a field that has none, what shoots or watches toward the enemy, and the rest at home."""
    heart = next((base for base in bases if base.kind.vital), bases[0])
    home = (heart.x, heart.y)
    if kind.drop_off:
        drop_offs = [
            (base.x + base.kind.size // 2, base.y + base.kind.size // 2)
            for base in bases
            if base.kind.drop_off
        ]
        fields = [(field.x, field.y) for field in view.fields if field.left]
        unserved = [
            field for field in fields if all(_distance(field, at) > 10 * (SERVED + 1) for at in drop_offs)
        ]
        return min(unserved or fields or [home], key=lambda field: _distance(field, home))
    if kind.armed or kind.sight > heart.kind.sight:
        dx, dy = view.map.enemy_start[0] - home[0], view.map.enemy_start[1] - home[1]
        length = isqrt(dx * dx + dy * dy) or 1
        return home[0] + dx * FORWARD // length, home[1] + dy * FORWARD // length
    return home


def place(view: View) -> Command:
    """The command that puts up the building that is about to be finished; with no spot, it is refunded."""
    site = view.construction[0]
    bases = view.buildings + [unit for unit in view.units if unit.anchored]
    spot = None
    if bases:
        plots = Plots(view, bases)
        if site.at is None:
            # Spots that the player chose for later buildings are not for the taking.
            plots.taken.update(
                tile
                for later in view.construction[1:]
                if later.at
                for tile in square(*later.at, later.kind.size)
            )
        wish = site.at or natural_spot(view, bases, site.kind)
        spot = plots.nearest(site.kind.size, wish, roomy=site.at is None, avoid=site.clashes)
    x, y = spot or (-1, -1)
    return Command("place", x=x, y=y)
