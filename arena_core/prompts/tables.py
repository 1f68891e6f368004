"""The rules' figures as rows of text, for the briefing and the docs."""

from arena_core.rules.model import ORE_PARTS, Building, Calldown, Rules, Unit, Weapon
from arena_core.sim.kinds import Kind, kinds_of
from arena_core.sim.scale import HP
from arena_core.text import TICKS_PER_SECOND, clock

Table = list[list[str]]  # the first row is the heading


def listing(names: list[str]) -> str:
    """`3 stinger, harvester`."""
    return ", ".join(
        f"{names.count(name)} {name}" if names.count(name) > 1 else name for name in dict.fromkeys(names)
    )


def _weapon(weapon: Weapon) -> str:
    reach = f"{weapon.min_range:g}-{weapon.range:g}" if weapon.min_range else f"{weapon.range:g}"
    hits = "+".join(weapon.hits)
    return ", ".join(
        filter(
            None,
            [
                f"{weapon.dps:g} dps {weapon.damage} at {hits}, range {reach}, every {weapon.every:g} s",
                f"{weapon.against_air}% against air" if weapon.against_air != 100 else "",
                f"splash {weapon.splash:g}" if weapon.splash else "",
                f"shell flies {weapon.shell_speed:g} tiles/s" if weapon.shell_speed else "",
                f"lost while below {weapon.lost_below}% health" if weapon.lost_below else "",
            ],
        )
    )


def _does(body: Unit | Building, remarks: list[str]) -> str:
    return "; ".join(filter(None, [*map(_weapon, body.weapons.values()), *remarks])) or "unarmed"


def _seconds(kind: Kind) -> str:
    return f"{kind.build_ticks / TICKS_PER_SECOND:g}"


def in_play(rules: Rules, name: str) -> bool:
    """Whether a side can ever have this building."""
    given = rules.start.buildings + [name for opener in rules.openers.values() for name in opener.buildings]
    return rules.buildings[name].buildable or name in given


def units_table(rules: Rules) -> Table:
    kinds = kinds_of(rules)
    rows = [["unit", "cost", "seconds", "built at", "hp", "armour", "speed", "moves", "sight", "does"]]
    for name, unit in rules.units.items():
        remarks = [
            "mines" if unit.mines else "",
            f"repairs one unit or building, {unit.repair.rate:g} hp/s, range {unit.repair.range:g}"
            if unit.repair
            else "",
            f"carries {unit.carries} infantry" if unit.carries else "",
            "hides in woods" if unit.hides and rules.fog.enabled else "",
            f"costs {unit.surcharge}% more for each you have or have queued" if unit.surcharge else "",
        ]
        maker = unit.built_at if in_play(rules, unit.built_at) else "an anchored unit"
        source = maker + (f", needs {' '.join(unit.needs)}" if unit.needs else "")
        figures = [
            unit.cost,
            _seconds(kinds[name]),
            source,
            kinds[name].hp // HP,
            unit.armour,
            f"{unit.speed:g}",
        ]
        rows.append([name, *map(str, figures), unit.moves, str(unit.sight), _does(unit, remarks)])
    return rows


def buildings_table(rules: Rules) -> Table:
    kinds = kinds_of(rules)
    rows = [["building", "cost", "seconds", "hp", "size", "sight", "needs", "does"]]
    for name, building in rules.buildings.items():
        if not in_play(rules, name):
            continue
        kind = kinds[name]
        remarks = [
            "makes units" if kind.makes else "",
            "unlocks what needs it"
            if not kind.makes and any(name in other.needs for other in kinds.values())
            else "",
            "drop-off" if building.drop_off else "",
            f"earns {building.income:g} scrap/s" if building.income else "",
            f"{building.limit} per side" if building.limit else "",
            "" if building.buildable else "cannot be built or sold",
        ]
        price = [str(building.cost), _seconds(kind)] if building.buildable else ["-", "-"]
        figures = [str(building.hp), f"{building.size}x{building.size}", str(building.sight)]
        rows.append([name, *price, *figures, ", ".join(kind.lacks([])) or "-", _does(building, remarks)])
    return rows


def damage_table(rules: Rules) -> Table:
    armours = list(dict.fromkeys(armour for row in rules.damage.values() for armour in row))
    return [["damage", *armours]] + [
        [name, *(str(row.get(armour, "-")) for armour in armours)] for name, row in rules.damage.items()
    ]


def terrain_table(rules: Rules) -> Table:
    rows = [["tile", "name", "tracks", "hover", "foot", "also"]]
    for symbol, terrain in rules.terrain.items():
        shelter = f"vehicles take {terrain.vehicle_damage}% damage, infantry {terrain.infantry_damage}%"
        worth = rules.ore_worth(terrain) / ORE_PARTS
        remarks = [
            "buildable" if terrain.buildable else "",
            shelter if min(terrain.vehicle_damage, terrain.infantry_damage) < 100 else "",
            f"{terrain.ore} ore a tile, worth {worth:g} scrap each" if terrain.ore else "",
        ]
        speeds = [str(speed or "-") for speed in (terrain.tracks, terrain.hover, terrain.foot)]
        rows.append([symbol, terrain.name, *speeds, "; ".join(filter(None, remarks))])
    return rows


def openers_table(rules: Rules) -> Table:
    return [["opener", "adds"]] + [
        [
            name + (" (default)" if name == rules.start.opener else ""),
            listing(opener.buildings + opener.units + ([f"{opener.scrap:+} scrap"] if opener.scrap else [])),
        ]
        for name, opener in rules.openers.items()
    ]


def calldowns_table(rules: Rules, round_seconds: float) -> Table:
    rows = [["calldown", "meter", "recharge", "lands after", "effect"]]
    for name, rule in rules.calldowns.items():
        unlocks = clock(round(rule.unlocks) * TICKS_PER_SECOND)
        meter = str(rule.meter) + (f", from {unlocks}" if rule.unlocks else "")
        warning = rule.warning + rule.warning_rounds * round_seconds
        rows.append([name, meter, f"{rule.recharge:g} s", f"{warning:g} s", _effect(rule)])
    return rows


def _effect(rule: Calldown) -> str:
    shells = f"{rule.shells} shells at once, each {rule.shell_damage} {rule.damage or 'damage'} at the ground"
    flat = f"{rule.to_units} to units, {rule.to_buildings} to buildings, {rule.to_vital_buildings} to an HQ"
    effects = [
        f"enemy units and buildings within {rule.radius:g} tiles stop for {rule.stun:g} s"
        if rule.stun
        else "",
        f"{shells}, splash {rule.radius:g}, scatter {rule.scatter:g}" if rule.shells else "",
        f"within {rule.radius:g} tiles, {flat}"
        if rule.to_units or rule.to_buildings or rule.to_vital_buildings
        else "",
        f"drops {listing(rule.units)} on a tile in sight" if rule.units else "",
        f"with a {rule.upgrade_needs}, {listing(rule.upgraded_units)}" if rule.upgraded_units else "",
    ]
    return "; ".join(filter(None, effects))
