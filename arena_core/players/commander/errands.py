"""Small parties for Uplinks and supply drops."""

from itertools import accumulate
from typing import Final

from arena_core.players.commander.ground import at, distance
from arena_core.players.commander.odds import worth
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.sim.scale import TILE
from arena_core.view.model import Drop, Own, Tile, UplinkView

PARTY: Final = 2
LARGEST_PARTY: Final = 6
OUTWEIGH: Final = 2  # times the cost of the guards that it has seen
SPARED: Final = 2  # it sends at most one in this many
RECONSIDER: Final = 50  # ticks
WAIT: Final = 180  # ticks before a place that went badly is tried again


class Errands:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._shunned: dict[int, int] = {}
        self._failures: dict[int, int] = {}
        self._sent: list[int] = []
        self._crates: list[str] = []

    def act(self) -> None:
        staff = self._staff
        for uplink in staff.view.uplinks:
            if not uplink.island:
                self._take(uplink)
        crates = {f"crate {drop.x},{drop.y}": drop for drop in staff.view.drops}
        for duty in self._crates:
            if duty not in crates:
                staff.assign(staff.on(duty), RESERVE)
        self._crates = list(crates)
        for duty, drop in crates.items():
            if not staff.on(duty) and staff.ground.is_ours(at(drop)):
                self._fetch(drop, duty)

    def _spare(self, place: Tile) -> list[Own]:
        staff = self._staff
        return [
            unit
            for unit in staff.spare()
            if unit.kind.hits_ground
            and not unit.kind.vital
            and staff.ground.connects(unit.kind.moves, at(unit), place)
        ]

    def _take(self, uplink: UplinkView) -> None:
        staff = self._staff
        tick, duty, place = staff.view.tick, f"uplink {uplink.id}", at(uplink)
        party = staff.on(duty)
        if uplink.id in self._sent:
            won = uplink.owner == "ours" and uplink.taking is None
            if won or not party or staff.chances(party, staff.intel.near(place, 7)) < 70:
                self._sent.remove(uplink.id)
                self._failures[uplink.id] = 0 if won else self._failures.get(uplink.id, 0) + 1
                self._shunned[uplink.id] = tick + WAIT * self._failures[uplink.id]
                staff.assign(party, RESERVE)
            elif all(unit.order == "idle" and distance(at(unit), place) > 2 for unit in party):
                staff.order("attack_move", party, place)
            return
        if (uplink.owner == "ours" and uplink.taking is None) or tick < self._shunned.get(uplink.id, 0):
            return
        size = min(LARGEST_PARTY, (PARTY if staff.seconds > 60 else 1) + 2 * self._failures.get(uplink.id, 0))
        self._shunned[uplink.id] = tick + RECONSIDER
        spare = self._spare(place)
        spare.sort(key=lambda unit: (unit.flying, not unit.kind.infantry, unit.kind.cost))
        guards = staff.intel.near(place, 8)
        costs = accumulate([unit.kind.cost for unit in spare])
        size = max(size, 1 + len([cost for cost in costs if cost < OUTWEIGH * worth(guards)]))
        needed = size * (1 if uplink.owner is None and size <= PARTY else SPARED)
        enough = len(spare) >= size and len(staff.on(RESERVE)) >= needed
        if enough and staff.chances(spare[:size], guards) >= 130:
            self._sent.append(uplink.id)
            staff.assign(spare[:size], duty)
            staff.order("attack_move", spare[:size], place)

    def _fetch(self, drop: Drop, duty: str) -> None:
        staff = self._staff
        place = at(drop)
        spare = self._spare(place)
        if not spare or staff.intel.near(place, 8):
            return
        runner = min(spare, key=lambda unit: distance(at(unit), place) * TILE // unit.kind.speed)
        if staff.view.tick + distance(at(runner), place) * TILE // runner.kind.speed < drop.ends:
            staff.assign([runner], duty)
            staff.order("move", [runner], place)
