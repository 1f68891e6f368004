"""A map as a battle and its record hold it."""

from pydantic import BaseModel, ConfigDict

from arena_core.rules.model import Names

START_SIZE = 3
UPLINK_SIZE = 2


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

    @property
    def enemy_start(self) -> tuple[int, int]:
        return self.flip(*self.start, START_SIZE)
