"""Which kinds an army should shoot first."""

from typing import Final

from arena_core.players.commander.odds import force_of
from arena_core.players.commander.staff import Staff
from arena_core.view.model import Enemy, Own

RETHINK: Final = 60  # ticks for which it keeps to a choice
MARGIN: Final = 130  # percent of the mean gain from a kill, above which a kind is worth going after
MOST: Final = 3  # kinds


class Targets:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._chosen: tuple[str, ...] = ()
        self._until = 0

    def choose(self, force: list[Own], enemies: list[Enemy]) -> tuple[str, ...]:
        """Those that do it most harm for the time that they take to kill."""
        staff = self._staff
        if staff.view.tick < self._until or not (staff.personality.picks and staff.difficulty.sharp):
            return self._chosen
        theirs = force_of([enemy for enemy in enemies if not enemy.kind.size])
        if len(theirs) > 1:
            self._until = staff.view.tick + RETHINK
            gains = staff.odds.gains(force_of(force), theirs)
            mean = sum([gains[kind] * theirs[kind] for kind in theirs]) // sum(theirs.values())
            best = [kind for kind in gains if 100 * gains[kind] > MARGIN * mean]
            self._chosen = tuple([kind.name for kind in sorted(best, key=lambda kind: -gains[kind])[:MOST]])
        return self._chosen
