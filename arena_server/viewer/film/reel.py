"""A stretch of film: tables of whatever changed."""

from collections.abc import Hashable
from typing import Any, Final

from arena_core.sim.scale import TILE
from arena_core.sim.things import Contact, Thing
from arena_core.sim.world import World

GRAIN: Final = 50  # places, in a tile
TABLES: Final = (
    *("born", "gone", "moves", "states", "doing", "seen", "aliases", "shots"),
    *("sight", "memories", "ore"),
    *("shells", "blasts", "strikes", "drops", "uplinks", "turns"),
    *("funds", "building", "standings", "forces"),
)


class Reel:
    def __init__(self, world: World, frame: int = 0) -> None:
        """Places are written in the frame of the side `frame`. Blue's are the true coordinates."""
        self.world = world
        self.frame = frame
        self._tables: dict[str, list[Any]] = {name: [] for name in TABLES}
        self._written: dict[Hashable, object] = {}

    def add(self, table: str, *row: object) -> None:
        self._tables[table].append((self.world.tick, *row))

    def changed(self, what: Hashable, value: object) -> bool:
        """Whether this differs from the value last given for `what`, in this reel or an earlier one."""
        differs = what not in self._written or self._written[what] != value
        self._written[what] = value
        return differs

    def cut(self) -> dict[str, Any]:
        """All that was added since the last cut."""
        tables, self._tables = self._tables, {name: [] for name in TABLES}
        return {"until": self.world.tick, **tables}

    def place(self, side: int, x: int, y: int) -> tuple[int, int]:
        """A position in a side's frame, in the reel's grains."""
        if side != self.frame:
            x, y = self.world.span_x + 1 - x, self.world.span_y + 1 - y
        return x * GRAIN // TILE, y * GRAIN // TILE

    def contact_key(self, side: int, contact: Contact) -> int:
        """The key of an enemy that this side knows of."""
        return key_of(1 - side, contact.thing)


def key_of(side: int, thing: Thing | Contact) -> int:
    """Ids are per side; keys are not."""
    return 2 * thing.id + side
