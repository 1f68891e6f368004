"""A few fast units go for the harvesters, and run from anything that can beat them."""

from typing import Final

from arena_core.players.commander.ground import at, distance, middle, nearest, within
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.view.model import Own, Tile

RAID: Final = "raid"
BLIND_UNTIL: Final = 600  # ticks for which it knows where the harvesters are without having seen them
OPENING: Final = 200  # ticks between raids on harvesters that it has seen to be poorly guarded
CONSIDER: Final = 50  # ticks between thoughts of one
EASY: Final = 200  # odds against their guards
GUARDS: Final = 10  # tiles within which an enemy guards them
SHARE: Final = 35  # percent of its reserve that it spares for that
FAST: Final = 200  # thousandths of a tile a tick


class Raids:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._first_at = staff.rng.randrange(0, 400) + staff.difficulty.calm_until * 10
        self._back_at = staff.difficulty.calm_until * 10
        self._goal: Tile | None = None  # until the party gets there

    def act(self) -> None:
        staff = self._staff
        party = staff.on(RAID)
        if party:
            self._back_at = staff.view.tick
            self._harry(party)
        elif staff.difficulty.sharp and staff.view.tick >= self._back_at + OPENING and self._pounce():
            return
        elif staff.personality.raiders and self._first_at <= staff.view.tick <= BLIND_UNTIL:
            self._set_out()

    def _fast(self) -> list[Own]:
        """The fastest first."""
        fast = [unit for unit in self._staff.spare() if unit.kind.hits_ground and unit.kind.speed >= FAST]
        return sorted(fast, key=lambda unit: -unit.kind.speed)

    def _pounce(self) -> bool:
        """Go for the largest crowd of harvesters whose guards a small party can beat."""
        staff = self._staff
        if staff.view.tick % CONSIDER or staff.threat:
            return False
        miners, fast = staff.intel.miners(staff.view.tick), self._fast()
        party = fast[: max(2, len(staff.on(RESERVE)) * SHARE // 100)]
        if len(party) < 2 or not miners:
            return False
        crowds = [within(miners, at(field), 5) for field in staff.view.fields]
        for crowd in sorted(crowds, key=len, reverse=True):
            if len(crowd) > 2 and staff.chances(party, staff.intel.near(middle(crowd), GUARDS)) >= EASY:
                self._goal = middle(crowd)
                staff.assign(party, RAID)
                return True
        return False

    def _set_out(self) -> None:
        """The opener's raid, on the field nearest to the enemy's home."""
        staff = self._staff
        ground, size = staff.ground, staff.personality.raiders
        fast = self._fast()
        if len(fast) < size:
            return
        fields = [at(field) for field in staff.view.fields if field.left and not ground.is_ours(at(field))]
        self._goal = min(fields, key=lambda field: distance(field, ground.enemy_home), default=None)
        self._first_at = BLIND_UNTIL + 1
        staff.assign(fast[:size], RAID)

    def _harry(self, party: list[Own]) -> None:
        staff = self._staff
        here = middle(party)
        prey = within([enemy for enemy in staff.view.enemies if enemy.kind.mines], here, 9)
        if staff.chances(party, staff.intel.near(here, 8)) < 100 or not (prey or self._goal):
            staff.assign(party, RESERVE)
            staff.order("move", party, staff.muster, ticks=100)
        elif prey:
            if not any(unit.target for unit in party):
                victim = nearest(prey, here)
                staff.order("attack", party, at(victim), victim.id)
        elif self._goal and distance(here, self._goal) > 4:
            staff.send(party, self._goal)
        else:
            self._goal = None
