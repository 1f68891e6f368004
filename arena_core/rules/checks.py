"""Refuses rules whose figures are each in range but which would hang or break a battle together."""

from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import AfterValidator, TypeAdapter

from arena_core.errors import unknown
from arena_core.rules.model import Body, Rules

GROUND = "."
BLUE, RED, UPLINK = MARKS = ("B", "R", "U")  # what a map file draws beside terrain
_SELECTOR_WORDS = ("army", "all", "idle")
_FASTEST = 10  # tiles a second: any faster, and one tick's step could clear a wall
_SLOWEST_SHELL = 0.5


def _check(rules: Rules) -> Rules:
    """Raise ValueError as `field: reason`."""
    _check_terrain(rules)
    _check_units(rules)
    for section, bodies in (("units", rules.units), ("buildings", rules.buildings)):
        for name, body in bodies.items():
            _require(
                name not in _SELECTOR_WORDS, f"{section}.{name}", "orders use this word; pick another name"
            )
            _check_body(rules, f"{section}.{name}", body)
    for name, building in rules.buildings.items():
        _known(f"buildings.{name}.needs_any", building.needs_any, "building", rules.buildings)
    _check_start(rules)
    _check_openers(rules)
    _check_calldowns(rules)
    _check_all_can_be_built(rules)
    _require(rules.combat.ranks == sorted(rules.combat.ranks), "combat.ranks", "must rise from first to last")
    _require(rules.drops.warning < rules.drops.first, "drops.warning", "must be less than drops.first")
    return rules


CheckedRules = Annotated[Rules, AfterValidator(_check)]
checked_rules = TypeAdapter[Rules](CheckedRules).validate_python


def _require(holds: object, field: str, reason: str) -> None:
    if not holds:
        raise ValueError(f"{field}: {reason}")


def _known(field: str, names: Iterable[str | None], what: str, choices: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in choices:
            raise ValueError(f"{field}: {unknown(what, name, choices)}")


def _check_terrain(rules: Rules) -> None:
    _require(GROUND in rules.terrain, "terrain", f'needs "{GROUND}", which lies under starts and Uplinks')
    for symbol, tile in rules.terrain.items():
        field = f'terrain."{symbol}"'
        _require(
            symbol not in MARKS, field, f"maps use {', '.join(MARKS)} for starts and Uplinks; pick another"
        )
        _require(
            tile.buildable or symbol != GROUND, f"{field}.buildable", "must be true, since starts lie on it"
        )
        if tile.buildable or tile.ore:
            _require(
                tile.tracks and tile.hover and tile.foot,
                field,
                "tracks, hover and foot must all be above 0 where a side builds or mines",
            )
        _require(not (tile.buildable and tile.ore), f"{field}.buildable", "must be false for a field")


def _check_units(rules: Rules) -> None:
    for name, unit in rules.units.items():
        field = f"units.{name}"
        _require(name not in rules.buildings, field, "a building has this name too; pick another")
        _known(f"{field}.built_at", [unit.built_at], "building", rules.buildings)
        if unit.anchor:
            _known(f"{field}.anchor.trains", unit.anchor.trains, "unit", rules.units)
        flies = unit.moves == "air"
        boost = 100 if flies else max(getattr(tile, unit.moves) for tile in rules.terrain.values())
        _require(
            unit.speed * boost <= _FASTEST * 100,
            f"{field}.speed",
            f"may be {_FASTEST * 100 // boost} at most, since its fastest terrain gives {boost}%",
        )
        _require(flies or not unit.carries, f"{field}.carries", 'needs moves = "air"')
        for trait in ("anchor", "lifted_by"):
            _require(not (flies and getattr(unit, trait)), f"{field}.{trait}", "is not for aircraft")


def _check_body(rules: Rules, field: str, body: Body) -> None:
    _known(f"{field}.needs", body.needs, "building", rules.buildings)
    armours = dict.fromkeys(armour for row in rules.damage.values() for armour in row)
    _known(f"{field}.armour", [body.armour], "armour", armours)
    for damage, row in rules.damage.items():
        _require(body.armour in row, f"damage.{damage}", f"needs a figure for {body.armour} armour")
    for name, weapon in body.weapons.items():
        at = f"{field}.weapons.{name}"
        _known(f"{at}.damage", [weapon.damage], "kind of damage", rules.damage)
        _require(
            weapon.min_range < weapon.range,
            f"{at}.min_range",
            f"must be less than its range, {weapon.range:g}",
        )
        _require(
            not 0 < weapon.shell_speed < _SLOWEST_SHELL,
            f"{at}.shell_speed",
            f"must be 0, to hit at once, or at least {_SLOWEST_SHELL}",
        )


def _check_start(rules: Rules) -> None:
    start, units = rules.start, rules.units
    _known("start.buildings", start.buildings, "building", rules.buildings)
    _known("start.units", start.units, "unit", units)
    _known("start.anchored", start.anchored, "unit that anchors", [n for n, u in units.items() if u.anchor])
    _known("start.lifted", start.lifted, "unit that is lifted", [n for n, u in units.items() if u.lifted_by])
    _known("start.carrier", [start.carrier], "carrier", [n for n, u in units.items() if u.carries])
    _require(
        start.carrier or not start.lifted, "start.carrier", "must name the unit that carries start.lifted"
    )
    bodies: list[Body] = [rules.buildings[name] for name in start.buildings]
    bodies += [units[name] for name in start.units + start.anchored + start.lifted]
    _require(
        any(body.vital for body in bodies),
        "start",
        "needs a building or unit with vital = true, or both sides have lost at once",
    )
    most = len(rules.combat.ranks)
    _require(start.rank <= most, "start.rank", f"may be {most} at most, the number of combat.ranks")


def _check_openers(rules: Rules) -> None:
    start = rules.start
    _known("start.opener", [start.opener], "opener", rules.openers)
    _require(start.opener or not rules.openers, "start.opener", f"must be one of {', '.join(rules.openers)}")
    for name, opener in rules.openers.items():
        _known(f"openers.{name}.buildings", opener.buildings, "building", rules.buildings)
        _known(f"openers.{name}.units", opener.units, "unit", rules.units)
        _require(
            start.scrap + opener.scrap >= 0,
            f"openers.{name}.scrap",
            f"takes more than start.scrap gives; make it {-start.scrap} or more",
        )
    army = len(start.units + start.anchored) + sum(1 + rules.units[name].lifted_by for name in start.lifted)
    army += max((len(opener.units) for opener in rules.openers.values()), default=0)
    _require(
        army <= rules.economy.unit_cap,
        "economy.unit_cap",
        f"must be at least {army}, what a side starts with",
    )


def _check_calldowns(rules: Rules) -> None:
    for name, calldown in rules.calldowns.items():
        field = f"calldowns.{name}"
        _known(f"{field}.units", calldown.units, "unit", rules.units)
        _known(f"{field}.upgraded_units", calldown.upgraded_units, "unit", rules.units)
        _known(f"{field}.upgrade_needs", [calldown.upgrade_needs], "building", rules.buildings)
        _known(f"{field}.damage", [calldown.damage], "kind of damage", rules.damage)
        _require(
            calldown.damage or not calldown.shells, f"{field}.damage", "must name the damage of its shells"
        )
        harms = calldown.to_units or calldown.to_buildings or calldown.to_vital_buildings
        strikes = calldown.stun or calldown.shells or harms
        _require(strikes or calldown.units, field, "does nothing; give it stun, shells, to_units or units")
        _require(calldown.radius or not strikes, f"{field}.radius", "must be above 0")


def _check_all_can_be_built(rules: Rules) -> None:
    owned = {
        *rules.start.buildings,
        *(name for opener in rules.openers.values() for name in opener.buildings),
    }
    wanted = {name: building for name, building in rules.buildings.items() if building.buildable}
    while ready := [
        name
        for name, building in wanted.items()
        if owned.issuperset(building.needs)
        and (not building.needs_any or owned.intersection(building.needs_any))
    ]:
        owned.update(ready)
        wanted = {name: building for name, building in wanted.items() if name not in ready}
    for name in wanted:
        raise ValueError(
            f"buildings.{name}.needs: can never be met; list only buildings that can come before it"
        )
    trained = {name for unit in rules.units.values() if unit.anchor for name in unit.anchor.trains}
    for name, unit in rules.units.items():
        _require(
            unit.built_at in owned or name in trained,
            f"units.{name}.built_at",
            f"nothing builds this unit, since no side can have a {unit.built_at}; name a buildable building",
        )
        _require(
            owned.issuperset(unit.needs), f"units.{name}.needs", "lists a building that no side can have"
        )
