"""Flying infantry to island Uplinks, and onto the enemy's harvesters."""

from typing import Final

from arena_core.players.commander.ground import at, distance, nearest, within
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.view.model import Own, Tile

AIRBORNE: Final = "airborne"
PAUSE: Final = 900  # ticks between drops on the enemy
CLAIM: Final = 900  # ticks for which an island is left to the party that was sent there


class Airlift:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._claimed: dict[Tile, int] = {}
        self._drop_at = staff.difficulty.calm_until * 10

    def act(self) -> None:
        staff = self._staff
        ground = staff.ground
        landed = [unit for unit in staff.on(AIRBORNE) if unit.order == "idle" and not unit.fighting]
        staff.assign([unit for unit in landed if ground.connects("foot", at(unit), ground.home)], RESERVE)
        for carrier in staff.auxiliaries:
            if carrier.kind.carries and carrier.order in ("idle", "move", "attack_move"):
                if carrier.cargo:
                    staff.order("unload", [carrier], staff.muster)
                elif not self._take_island(carrier) and not self._drop(carrier):
                    self._stand_by(carrier)

    def _stand_by(self, carrier: Own) -> None:
        """Over its party, which will want fetching, unless it is shot at there."""
        staff = self._staff
        if carrier.fighting or not within(self._marooned(), at(carrier), 4):
            staff.send([carrier], staff.ground.home, "move")

    def _marooned(self) -> list[Own]:
        ground = self._staff.ground
        return [
            unit
            for unit in self._staff.on(AIRBORNE)
            if unit.order == "idle" and not ground.connects("foot", at(unit), ground.home)
        ]

    def _infantry(self) -> list[Own]:
        return [unit for unit in self._staff.on(RESERVE) if unit.kind.infantry and unit.kind.hits_ground]

    def _take_island(self, carrier: Own) -> bool:
        staff = self._staff
        tick = staff.view.tick
        wanted = [uplink for uplink in staff.view.uplinks if uplink.island and uplink.owner != "ours"]
        done = [unit for unit in self._marooned() if not within(wanted, at(unit), 4)]
        unclaimed = [
            uplink
            for uplink in wanted
            if self._claimed.get(at(uplink), 0) <= tick and uplink.taking != "ours"
        ]
        open_ = [uplink for uplink in unclaimed if not staff.intel.near(at(uplink), 6)]
        riders = done or self._infantry()
        if not open_ or not riders:
            return False
        first = at(nearest(riders, at(carrier)))
        island = at(nearest(open_, first))
        self._claimed[island] = tick + CLAIM
        self._fly(carrier, within(riders, first, 8), island)
        return True

    def _drop(self, carrier: Own) -> bool:
        staff = self._staff
        riders = self._infantry()
        if not staff.personality.airdrops or staff.view.tick < self._drop_at or staff.alarm:
            return False
        depots = [building for building in staff.view.enemy_buildings if building.kind.drop_off]
        fields = [
            field
            for field in staff.view.fields
            if field.left and within(depots, at(field), 9) and not staff.intel.near(at(field), 7)
        ]
        if not fields or len(riders) < carrier.kind.carries:
            return False
        self._drop_at = staff.view.tick + PAUSE
        self._fly(carrier, riders, at(nearest(fields, at(carrier))))
        return True

    def _fly(self, carrier: Own, riders: list[Own], goal: Tile) -> None:
        staff = self._staff
        riders = sorted(riders, key=lambda unit: distance(at(unit), at(carrier)))[: carrier.kind.carries]
        staff.assign(riders, AIRBORNE)
        staff.order("board", riders, goal, carrier.id)
        staff.order("unload", [carrier], goal)
