"""The public ground, by tile index (`y * width + x`). It looks the same from both sides' frames."""

import json
from functools import lru_cache

from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap
from arena_core.rules.model import Rules, Terrain
from arena_core.sim.gait import Gait
from arena_core.sim.scale import HALF, SCRAP, TILE


class Board:
    def __init__(self, gamemap: GameMap, terrains: dict[str, Terrain]) -> None:
        self.width: int = gamemap.width
        self.height: int = gamemap.height
        self.last: int = self.width * self.height - 1  # `last - tile` is that tile in the other frame
        self.terrain: list[Terrain] = [terrains[symbol] for row in gamemap.rows for symbol in row]
        self.gaits: dict[str, Gait] = {
            "tracks": Gait(self.width, [terrain.tracks for terrain in self.terrain]),
            "hover": Gait(self.width, [terrain.hover for terrain in self.terrain]),
            "foot": Gait(self.width, [terrain.foot for terrain in self.terrain]),
        }
        self.sky: Gait = Gait(self.width, [100] * len(self.terrain))
        self.gaits["air"] = self.sky
        self.start: int = self.tile(gamemap.start[0] + START_SIZE // 2, gamemap.start[1] + START_SIZE // 2)

        self.buildable: list[bool] = [terrain.buildable for terrain in self.terrain]
        self.uplinks: list[int] = sorted(self.tile(x, y) for x, y in gamemap.uplinks)
        for corner in self.uplinks:
            for tile in self.footprint(corner, UPLINK_SIZE):
                self.buildable[tile] = False
        foot = self.gaits["foot"].region
        self.islands: list[bool] = [foot[corner] != foot[self.start] for corner in self.uplinks]

        self.ore: dict[int, int] = {
            tile: terrain.ore * SCRAP for tile, terrain in enumerate(self.terrain) if terrain.ore
        }
        self.field_of: dict[int, int] = {}
        self.fields: list[list[int]] = []  # each starts with the tile nearest its middle
        for tile in self.ore:
            if tile not in self.field_of:
                self._gather_field(tile)
        # By ore tile, where its field's middle is.
        self.middle_of: dict[int, tuple[int, int]] = {
            tile: self.xy(tiles[0]) for tiles in self.fields for tile in tiles
        }

        # Whether the first gait can go everywhere that the second can.
        self.follows: dict[tuple[str, str], bool] = {
            (one, other): all(
                getattr(ground, one) or not getattr(ground, other) for ground in terrains.values()
            )
            for one in ("tracks", "hover", "foot")
            for other in ("tracks", "hover", "foot")
        }

    def _gather_field(self, first: int) -> None:
        tiles = [first]
        self.field_of[first] = len(self.fields)
        for tile in tiles:
            for near in self.sky.links[tile]:
                if self.terrain[near] is self.terrain[first] and near not in self.field_of:
                    self.field_of[near] = len(self.fields)
                    tiles.append(near)
        x = sum(tile % self.width for tile in tiles) // len(tiles)
        y = sum(tile // self.width for tile in tiles) // len(tiles)
        middle = self.tile(x, y)
        self.fields.append(sorted(tiles, key=lambda tile: (self.apart(tile, middle), tile)))

    def near_uplinks(self, tiles: int) -> list[bool]:
        """For each tile, whether it is within this many of an Uplink, across or diagonally."""
        near = [False] * len(self.terrain)
        for corner in self.uplinks:
            x, y = self.xy(corner)
            for dy in range(-tiles, tiles + UPLINK_SIZE):
                for dx in range(-tiles, tiles + UPLINK_SIZE):
                    near[self.tile(x + dx, y + dy)] = True
        return near

    def tile(self, x: int, y: int) -> int:
        """The index of the tile at x, y, or of the nearest one on the map."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return y * self.width + x
        return min(max(y, 0), self.height - 1) * self.width + min(max(x, 0), self.width - 1)

    def xy(self, tile: int) -> tuple[int, int]:
        return tile % self.width, tile // self.width

    def under(self, x: int, y: int) -> int:
        """The tile under a position."""
        return y // TILE * self.width + x // TILE

    def centre(self, tile: int) -> tuple[int, int]:
        return tile % self.width * TILE + HALF, tile // self.width * TILE + HALF

    def apart(self, one: int, other: int) -> int:
        """The square of the distance between two tiles, in tiles."""
        dx, dy = one % self.width - other % self.width, one // self.width - other // self.width
        return dx * dx + dy * dy

    def footprint(self, corner: int, size: int) -> list[int]:
        return [corner + dy * self.width + dx for dy in range(size) for dx in range(size)]


def board_of(gamemap: GameMap, rules: Rules) -> Board:
    """One board serves every battle on its map, so that routes are worked out once."""
    terrains = {symbol: terrain.model_dump() for symbol, terrain in rules.terrain.items()}
    return _board(gamemap.model_dump_json(), json.dumps(terrains))


@lru_cache(maxsize=7)
def _board(gamemap: str, terrains: str) -> Board:
    parsed = {symbol: Terrain.model_validate(terrain) for symbol, terrain in json.loads(terrains).items()}
    return Board(GameMap.model_validate_json(gamemap), parsed)
