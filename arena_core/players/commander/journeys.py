"""A fighter that was turned round twice finishes its journey, so that feints cannot run it to and fro."""

from typing import Final

from arena_core.players.commander.ground import squared
from arena_core.view.model import Own, Tile

FAR: Final = 64  # squared tiles to a goal that make a journey
MEMORY: Final = 650  # ticks for which a turn counts


class Journeys:
    def __init__(self) -> None:
        self._headings: dict[int, Tile] = {}
        self._turns: dict[int, list[int]] = {}  # the ticks of each fighter's last two
        self._arrived: set[int] = set()  # those that stood still at the last look

    def follow(self, unit: Own) -> None:
        """One that has rested has no heading to undo, and one that has fought was not turned for nothing."""
        if unit.id not in self._headings:
            return
        if unit.fighting:
            self._turns.pop(unit.id, None)
        if unit.order != "idle":
            self._arrived.discard(unit.id)
        elif unit.id in self._arrived:
            del self._headings[unit.id]
        else:
            self._arrived.add(unit.id)

    def allows(self, unit: Own, goal: Tile, tick: int) -> bool:
        """Whether it may set out for this goal. If it may, it is taken to have done so."""
        if not unit.kind.in_army or squared(unit, goal) < FAR:
            return True
        x, y = goal[0] - unit.x, goal[1] - unit.y
        if _is_turn(self._headings.get(unit.id, (x, y)), (x, y)):
            turns = [when for when in self._turns.get(unit.id, []) if when > tick - MEMORY]
            if len(turns) > 1:
                return False
            self._turns[unit.id] = [*turns, tick]
        self._headings[unit.id] = x, y
        return True


def _is_turn(old: Tile, new: Tile) -> bool:
    """Of 70 degrees or more."""
    along = old[0] * new[0] + old[1] * new[1]
    return along < 0 or 9 * along * along < (old[0] * old[0] + old[1] * old[1]) * (
        new[0] * new[0] + new[1] * new[1]
    )
