"""Goliaths that start in the air: enough of them anchor to make a base, and the rest join the army."""

from typing import Final

from arena_core.players.commander.ground import at, toward
from arena_core.players.commander.staff import RESERVE, Staff

LANDING: Final = "landing"
SETTLERS: Final = 1


def land(staff: Staff) -> None:
    ground = staff.ground
    staff.assign([unit for unit in staff.on(LANDING) if unit.order == "idle" and not unit.lifters], RESERVE)
    founded = sum(base.kind.vital for base in staff.bases)
    founded += sum(unit.order == "anchor" for unit in staff.on(LANDING))
    for unit in staff.on(RESERVE):
        if not unit.kind.anchor_ticks:
            continue
        if founded < SETTLERS and any(staff.view.kinds[name].mines for name in unit.kind.makes):
            founded += 1
            fields = [at(field) for field in staff.view.fields if field.left] or [ground.home]
            field = min(fields, key=lambda field: len(ground.road_home(field)))
            staff.assign([unit], LANDING)
            staff.order("anchor", [unit], toward(field, ground.home, 4))
        elif unit.lifters:
            staff.assign([unit], LANDING)
            staff.order("unload", [unit], staff.muster)
