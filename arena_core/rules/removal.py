"""Takes kinds of unit and building out of the rules, with all that depends on them."""

from collections.abc import Mapping

from arena_core.rules.model import Rules
from arena_core.rules.overlay import Table


def remove_kinds(draft: Rules, base: Rules, barred: set[str], stand_ins: Mapping[str, list[str]]) -> Table:
    """`draft` without the `barred` units, and with no mention of them or of what it lacks from `base`."""
    units = {name: unit for name, unit in draft.units.items() if name not in barred}
    if not any(unit.moves == "foot" or unit.lifted_by for unit in units.values()):
        units = {
            name: unit for name, unit in units.items() if not unit.carries or unit.weapons or unit.repair
        }
    idle = {unit.built_at for unit in (*base.units.values(), *draft.units.values())}
    idle -= {unit.built_at for unit in units.values()}
    buildings = {
        name: building
        for name, building in draft.buildings.items()
        if name not in idle or building.vital or building.drop_off or building.income or building.weapons
    }
    kept = {*units, *buildings}
    gone = {*base.units, *base.buildings, *draft.units, *draft.buildings} - kept

    def drop(table: Table, *fields: str) -> None:
        for field in fields:
            table[field] = [name for name in table[field] if name not in gone]

    def replace(table: Table, *fields: str) -> None:
        for field in fields:
            table[field] = [
                next((other for other in stand_ins.get(name, []) if other in kept), name)
                if name in gone
                else name
                for name in table[field]
            ]
        drop(table, *fields)

    rules = draft.model_dump()
    rules["units"] = {name: rules["units"][name] for name in units}
    rules["buildings"] = {name: rules["buildings"][name] for name in buildings}
    if not draft.openers:
        rules["start"]["opener"] = None
    for table in (rules["start"], *rules["openers"].values()):
        replace(table, "units", "buildings")
    for unit in rules["units"].values():
        drop(unit, "needs")
        if unit["anchor"]:
            drop(unit["anchor"], "trains")
    for building in rules["buildings"].values():
        drop(building, "needs", "needs_any")
    for name, calldown in list(rules["calldowns"].items()):
        replace(calldown, "units", "upgraded_units")
        if calldown["upgrade_needs"] in gone or not calldown["upgraded_units"]:
            calldown.update(upgrade_needs=None, upgraded_units=[])
        if draft.calldowns[name].units and not calldown["units"]:
            del rules["calldowns"][name]
    return rules
