"""What ends a `wait` early. Judged once a round, from the side's view and events alone."""

from typing import Final

from arena_core.sim.events import Event
from arena_core.view.model import Tile, View

BASE: Final = 10  # an enemy this many tiles from a producer or drop-off is near the side's base
SAME_FIGHT: Final = 10  # tiles


class WakeCheck:
    """Remembers the round before, so that only what is new wakes a side."""

    def __init__(self) -> None:
        self._fights: list[Tile] = []
        self._intruders: set[int] = set()

    def news(self, view: View, events: list[Event]) -> str:
        fights = [(event.x, event.y) for event in events if event.what in ("attacked", "lost", "killed")]
        fights += [(own.x, own.y) for own in view.units + view.buildings if own.fighting]
        standing = view.buildings + [unit for unit in view.units if unit.anchored]
        bases = [(own.x, own.y) for own in standing if own.kind.makes or own.kind.drop_off]
        intruders = [enemy for enemy in view.enemies if _near((enemy.x, enemy.y), bases, BASE)]
        built = [event.kind for event in events if event.what == "made" and view.kinds[event.kind].size]

        reasons = [
            f"a fight began at {x},{y}" for x, y in fights if not _near((x, y), self._fights, SAME_FIGHT)
        ][:1]
        reasons += [
            f"enemies are near your base, at {enemy.x},{enemy.y}"
            for enemy in intruders
            if enemy.id not in self._intruders
        ][:1]
        reasons += [
            f"a strike warning: {event.kind} on {event.x},{event.y}"
            for event in events
            if event.what == "warning"
        ]
        if built and not view.construction:
            reasons.append(f"your last queued building, the {built[-1]}, is done")
        self._fights, self._intruders = fights, {enemy.id for enemy in intruders}
        return "; ".join(reasons)


def _near(tile: Tile, others: list[Tile], tiles: int) -> bool:
    return any((tile[0] - x) ** 2 + (tile[1] - y) ** 2 <= tiles * tiles for x, y in others)
