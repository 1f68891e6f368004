"""Taking one skill from the reference, by changing what it makes of its views."""

from collections.abc import Callable
from dataclasses import replace
from math import dist
from typing import Final

from arena_core.drills.kit.geometry import groups
from arena_core.drills.kit.plans import at
from arena_core.drills.kit.standard import drill_rules
from arena_core.maps.model import GameMap
from arena_core.rules.checks import GROUND
from arena_core.rules.model import Rules
from arena_core.sim.board import board_of
from arena_core.sim.kinds import kinds_of
from arena_core.view.model import View

THREAT: Final = 10  # tiles


def without(skill: str, views: list[View]) -> list[View]:
    """The views that a reference which lacks this skill has, once it has been shown the last of these."""
    return views[-1:] if skill == "memory" else [*views[:-1], _MISREADINGS[skill](views[-1])]


def _fields_alike(view: View) -> View:
    """Every field seems to be a full one of the poorest ore."""
    terrain = view.rules.terrain
    poorest = min((ground for ground in terrain.values() if ground.ore), key=lambda ground: ground.ore_value)
    alike = {symbol: poorest if ground.ore else ground for symbol, ground in terrain.items()}
    view = _under(view, view.rules.model_copy(update={"terrain": alike}), view.map)
    return replace(view, ore=dict(view.board.ore))


def _armours_alike(view: View) -> View:
    """Every weapon seems to harm all units alike, and whatever can hit the ground to hit aircraft too."""
    table = view.rules.model_dump()
    armours = {unit.armour for unit in view.rules.units.values()}
    for row in table["damage"].values():
        row.update(dict.fromkeys(armours, 100))
    for unit in table["units"].values():
        for weapon in unit["weapons"].values():
            weapon.update(hits=sorted({*weapon["hits"], "air"}), against_air=100)
    return _under(view, Rules.model_validate(table), view.map)


def _no_wounds(view: View) -> View:
    """Every enemy seems to be as healthy as new."""
    return replace(view, enemies=[replace(enemy, hp=100) for enemy in view.enemies])


def _flat_ground(view: View) -> View:
    """All but the fields seems to be open ground."""
    flat = str.maketrans({symbol: GROUND for symbol, ground in view.rules.terrain.items() if not ground.ore})
    rows = [row.translate(flat) for row in view.map.rows]
    return _under(view, view.rules, view.map.model_copy(update={"rows": rows}))


def _usual_rules(view: View) -> View:
    """The figures seem to be the usual ones."""
    return _under(view, drill_rules(view.rules.fog.enabled), view.map)


def _one_threat(view: View) -> View:
    """Near its base and the Uplinks it notices only the largest group of enemies, and no strike."""
    posts = [*(at(own) for own in view.buildings if own.kind.name != "radar"), *map(at, view.uplinks)]
    threats = [
        group
        for group in groups(view.enemies)
        if any(dist(at(enemy), post) <= THREAT for enemy in group for post in posts)
    ]
    missed = {enemy.id for group in sorted(threats, key=len)[:-1] for enemy in group}
    return replace(view, enemies=[enemy for enemy in view.enemies if enemy.id not in missed], strikes=[])


def _under(view: View, rules: Rules, terrain: GameMap) -> View:
    kinds = kinds_of(rules)
    return replace(
        view,
        rules=rules,
        map=terrain,
        board=board_of(terrain, rules),
        kinds=kinds,
        units=[replace(unit, kind=kinds[unit.kind.name]) for unit in view.units],
        enemies=[replace(enemy, kind=kinds[enemy.kind.name]) for enemy in view.enemies],
        buildings=[replace(own, kind=kinds[own.kind.name]) for own in view.buildings],
        enemy_buildings=[replace(enemy, kind=kinds[enemy.kind.name]) for enemy in view.enemy_buildings],
    )


_MISREADINGS: Final[dict[str, Callable[[View], View]]] = {
    "economy": _fields_alike,
    "counters": _armours_alike,
    "tactics": _no_wounds,
    "map": _flat_ground,
    "rules": _usual_rules,
    "attention": _one_threat,
}
