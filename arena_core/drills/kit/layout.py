"""One instance of a drill as it is laid out: the ground, what stands on it, and what the enemy will do."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import dist
from random import Random
from typing import Final

from arena_core.drills.kit.geometry import Point, nearest_first
from arena_core.drills.kit.plans import EnemyOrder, Placed, at
from arena_core.maps.canvas import Canvas
from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap, Tile, square
from arena_core.records.schema import COLOURS, Colour
from arena_core.rules.checks import GROUND
from arena_core.rules.model import Rules
from arena_core.staged.model import Holdings, Piece, Position

TRIES: Final = 200
HQ_REACH: Final = 9  # tiles from its middle within which an HQ would join in
_NEAR: Final = sorted(product(range(-5, 6), repeat=2), key=lambda step: dist(step, (0, 0)))


class Unfit(Exception):
    """These dice make no good instance."""


class Layout:
    """Open ground with an HQ and a scrap tile in each of two corners. Terrain and Uplinks are mirrored."""

    def __init__(self, rng: Random, rules: Rules, size: int) -> None:
        self.rng, self.rules, self.size = rng, rules, size
        self.centre = (size - 1) / 2, (size - 1) / 2
        self.canvas = Canvas(size, rng)
        self.home, self.home_field = (2, size - 3), (0, size - 1)
        self.uplinks: list[Tile] = []
        self.pieces: dict[Colour, list[Piece]] = {colour: [] for colour in COLOURS}
        self.scrap = 0
        self.ready: dict[str, int] = {}  # the tick from which blue has each calldown
        self.strikes: list[tuple[str, int, int, int]] = []  # the enemy's, with the tick when each lands
        self.ore: dict[Tile, int] = {}
        self.enemy_orders: list[EnemyOrder] = []
        self._taken: set[Tile] = set()
        self.canvas.put(*self.home_field, "$")
        self.add("blue", "hq", (1, size - 4))
        self.add("red", "hq", (size - 4, 1))

    def mirror(self, tile: Tile) -> Tile:
        return self.size - 1 - tile[0], self.size - 1 - tile[1]

    def holds(self, point: Point) -> bool:
        return all(0 <= part <= self.size - 1 for part in point)

    def clamped(self, tile: Tile) -> Tile:
        return min(max(tile[0], 0), self.size - 1), min(max(tile[1], 0), self.size - 1)

    def is_quiet(self, point: Point) -> bool:
        """On the map, and out of the reach of both HQs."""
        hqs = self.home, self.mirror(self.home)
        return self.holds(point) and all(dist(point, hq) >= HQ_REACH for hq in hqs)

    def spot(self, others: Iterable[Point] = (), gap: float = 0, edge: int = 2) -> Tile:
        """A quiet tile, at least `gap` from the others."""
        others = list(others)
        for _ in range(TRIES):
            x, y = (self.rng.randint(edge, self.size - 1 - edge) for _ in "xy")
            if self.is_quiet((x, y)) and all(dist((x, y), other) >= gap for other in others):
                return x, y
        raise Unfit

    def mirrored_spots(self, pairs: int, gap: float) -> list[Tile]:
        """One of each pair of spots, all `gap` apart, mirror images included."""
        spots: list[Tile] = []
        while len(spots) < pairs:
            spot = self.spot([*spots, *map(self.mirror, spots)], gap)
            spots += [spot] if dist(spot, self.mirror(spot)) >= gap else []
        return spots

    def add_uplinks(self, pairs: int, gap: float) -> None:
        for x, y in self.mirrored_spots(pairs, gap):
            self.uplinks += [(x, y), (self.size - UPLINK_SIZE - x, self.size - UPLINK_SIZE - y)]

    def add(self, colour: Colour, kind: str, near: Tile, health: int = 100) -> Piece:
        """A unit or building on this tile, or else on the nearest that is free and open to tracks."""
        building, rows = self.rules.buildings.get(kind), self.canvas.rows()

        def is_free(x: int, y: int) -> bool:
            if not self.holds((x, y)) or (x, y) in self._taken:
                return False
            ground = self.rules.terrain[rows[y][x]]
            return ground.buildable if building else ground.tracks > 0

        for dx, dy in _NEAR:
            tiles = square(near[0] + dx, near[1] + dy, building.size if building else 1)
            if all(is_free(*tile) for tile in tiles):
                self._taken.update(tiles)
                self.pieces[colour].append(Piece(kind=kind, x=tiles[0][0], y=tiles[0][1], health=health))
                return self.pieces[colour][-1]
        raise Unfit

    def add_squad(self, colour: Colour, kinds: Sequence[str], near: Tile) -> list[Piece]:
        return [self.add(colour, kind, near) for kind in self.rng.sample(kinds, len(kinds))]

    def worth_of(self, kind: str, scrap: float) -> list[str]:
        """As many as cost about this much, and at least one."""
        return [kind] * max(1, round(scrap / self.rules.units[kind].cost))

    def hold(self, pieces: Iterable[Piece]) -> None:
        self.enemy_orders.append(EnemyOrder("hold", list(map(at, pieces))))

    def scatter(self, patches: int = 4, keep_clear: Iterable[Point] = ()) -> None:
        """Patches of slow ground and rock, away from every piece and Uplink."""
        used = [*self._taken, *self.uplinks, *keep_clear]
        for _ in range(TRIES):
            spot, radius = self.spot(edge=0), self.rng.uniform(1.2, 2.6)
            pair = spot, self.mirror(spot)
            if patches and all(dist(end, tile) > radius + 3 for end in pair for tile in used):
                self.canvas.blob(spot, radius, self.rng.choice(":T,#"), over=GROUND)
                patches -= 1

    def game_map(self, name: str = "drill") -> GameMap:
        start = self.home[0] - START_SIZE // 2, self.home[1] - START_SIZE // 2
        return GameMap(name=name, rows=self.canvas.rows(), start=start, uplinks=sorted(self.uplinks))

    def position(self) -> Position:
        """Pieces are numbered by where they stand, so that an id says nothing of a piece's part."""
        blue, red = (sorted(self.pieces[colour], key=lambda piece: (piece.y, piece.x)) for colour in COLOURS)
        return Position(
            blue=Holdings(pieces=blue, scrap=self.scrap, ready=self.ready),
            red=Holdings(pieces=red, strikes=sorted(self.strikes)),
            ore=[(x, y, left) for (x, y), left in sorted(self.ore.items())],
        )


def raids(enemies: Sequence[Placed], targets: Sequence[Placed]) -> list[EnemyOrder]:
    """Each enemy will attack_move to the target that is nearest to it."""
    tiles = sorted(map(at, enemies))
    return [EnemyOrder("attack_move", [tile], at(nearest_first(targets, tile)[0])) for tile in tiles]
