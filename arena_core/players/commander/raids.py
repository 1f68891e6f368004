"""A few fast units go for the harvesters, and run from anything that can beat them."""

from typing import Final

from arena_core.players.commander.ground import at, distance, middle, nearest, within
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.view.model import Own, Tile

RAID: Final = "raid"
PAUSE: Final = 450  # ticks between raids, and longer after each
FAST: Final = 200  # thousandths of a tile a tick


class Raids:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._next_at = staff.rng.randrange(0, 400) + staff.difficulty.calm_until * 10
        self._raids = 0
        self._round: list[Tile] = []  # the fields that this raid has yet to visit

    def act(self) -> None:
        staff = self._staff
        party = staff.on(RAID)
        if party:
            self._next_at = staff.view.tick + PAUSE * self._raids
            self._harry(party)
        elif staff.personality.raiders and staff.view.tick >= self._next_at and not staff.alarm:
            self._set_out()

    def _set_out(self) -> None:
        staff = self._staff
        ground, size = staff.ground, staff.personality.raiders
        fast = [unit for unit in staff.rested() if unit.kind.hits_ground and unit.kind.speed >= FAST]
        if len(fast) < size:
            return
        fields = [at(field) for field in staff.view.fields if field.left and not ground.is_ours(at(field))]
        fields.sort(key=lambda field: distance(field, ground.enemy_home))
        # They mine the fields nearest to home first, so the later the raid, the farther out it looks.
        self._round = fields[: 1 + staff.seconds // 150][::-1]
        self._raids += 1
        staff.assign(sorted(fast, key=lambda unit: -unit.kind.speed)[:size], RAID)

    def _harry(self, party: list[Own]) -> None:
        staff = self._staff
        here = middle(party)
        prey = within([enemy for enemy in staff.view.enemies if enemy.kind.mines], here, 9)
        if staff.chances(party, staff.intel.near(here, 8)) < 100 or not (prey or self._round):
            staff.assign(party, RESERVE)
            staff.order("move", party, staff.muster, ticks=100)
        elif prey:
            if not any(unit.target for unit in party):
                victim = nearest(prey, here)
                staff.order("attack", party, at(victim), victim.id)
        elif distance(here, self._round[0]) <= 4:
            del self._round[0]
        else:
            staff.send(party, self._round[0])
