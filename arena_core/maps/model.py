"""A map as a battle and its record hold it."""

from itertools import product
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from arena_core.rules.model import Names

START_SIZE = 3
UPLINK_SIZE = 2
SMALLEST, LARGEST = 16, 256
MOST_UPLINKS = 31

Tile = tuple[int, int]


def square(x: int, y: int, size: int) -> list[Tile]:
    """The tiles of a footprint, from its top-left tile."""
    return [(x + dx, y + dy) for dy, dx in product(range(size), repeat=2)]


def check_size(width: int, height: int) -> None:
    """Raise ValueError unless a map may be this size."""
    if min(width, height) < SMALLEST or max(width, height) > LARGEST:
        raise ValueError(f"the map is {width}x{height}, and each side must be {SMALLEST} to {LARGEST} tiles")
    if width % 2 and height % 2:
        raise ValueError(
            f"the map is {width}x{height}, so its middle tile is its own mirror image; make one side even"
        )


class GameMap(BaseModel):
    """Point-symmetric, so both sides see this same map in their own frames."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    about: str = ""
    rows: list[str]  # terrain symbols only: there is plain ground under the starts and the Uplinks
    start: tuple[int, int]  # top-left tile of the side's own start, at the lower left
    uplinks: list[tuple[int, int]]  # top-left tiles, each with its mirror image
    units: Names = []  # what each side starts with on this map, beyond the rules' start

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def flip(self, x: int, y: int, size: int = 1) -> tuple[int, int]:
        """The top-left tile of this square as the other side sees it."""
        return self.width - size - x, self.height - size - y

    def off_map(self, x: int, y: int) -> str:
        """What to tell a player that names this tile, if it is not on the map."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return ""
        return f"{x},{y} is off the map: x runs from 0 to {self.width - 1} and y to {self.height - 1}."

    @property
    def enemy_start(self) -> tuple[int, int]:
        return self.flip(*self.start, START_SIZE)

    @model_validator(mode="after")
    def _is_fair(self) -> Self:
        if len({len(row) for row in self.rows}) != 1:
            raise ValueError("the map needs rows, all of one length")
        check_size(self.width, self.height)
        if self.rows != [row[::-1] for row in reversed(self.rows)]:
            raise ValueError("the map is not the same when turned half round")
        if len(self.uplinks) > MOST_UPLINKS:
            raise ValueError(f"the map has {len(self.uplinks)} Uplinks, and may have {MOST_UPLINKS} at most")
        if any(self.flip(x, y, UPLINK_SIZE) not in self.uplinks for x, y in self.uplinks):
            raise ValueError("each Uplink must be on the centre or have a mirror image")
        taken = square(*self.start, START_SIZE) + square(*self.enemy_start, START_SIZE)
        taken += [tile for x, y in self.uplinks for tile in square(x, y, UPLINK_SIZE)]
        if len(set(taken)) < len(taken) or not all(
            0 <= x < self.width and 0 <= y < self.height for x, y in taken
        ):
            raise ValueError("the starts and Uplinks must lie on the map, clear of each other")
        x, y = self.start
        if 2 * x + START_SIZE > self.width or 2 * y + START_SIZE < self.height:
            raise ValueError(f"blue's start, at {x},{y}, must be in the lower left quarter of the map")
        return self
