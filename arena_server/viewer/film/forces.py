"""One side's forces on film: what it has at each moment, and all that it has fielded and lost."""

from collections import Counter
from typing import Any

from arena_core.records.checkpoints import standing
from arena_core.sim.things import Thing
from arena_server.viewer.film.reel import Reel


class ForcesTrack:
    """Counted from the world, as the record's timeline is, so passengers count though they are not drawn."""

    def __init__(self, reel: Reel, index: int) -> None:
        self._reel = reel
        self._index = index
        self._side = reel.world.sides[index]
        self._fielded: dict[int, Thing] = {}

    def note_arrivals(self) -> None:
        self._fielded.update(self._side.things)

    def note_beat(self) -> None:
        now, side = standing(self._side), self._side
        rows = {
            "standings": (now.hq, now.army),
            "forces": Counter(now.units).most_common(),
            "building": [site.kind.name for site in side.sites],
        }
        for table, row in rows.items():
            if self._reel.changed((table, self._index), row):
                self._reel.add(table, self._index, row)

    def losses(self) -> dict[str, Any]:
        """The totals so far, for the report."""
        lost = [thing.kind for thing in self._fielded.values() if thing.hp <= 0]
        lost_units = Counter(kind.name for kind in lost if not kind.size)
        fielded = Counter(thing.kind.name for thing in self._fielded.values() if not thing.kind.size)
        return {
            "units": lost_units.total(),
            "buildings": len(lost) - lost_units.total(),
            "scrap": sum(kind.cost for kind in lost),
            "byKind": [(name, count, lost_units[name]) for name, count in fielded.items()],
        }
