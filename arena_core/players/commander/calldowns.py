"""Calling strikes down on the enemy, and stepping out from under its own."""

from typing import Final

from arena_core.players.commander.ground import at, distance, middle, toward, within
from arena_core.players.commander.odds import worth
from arena_core.players.commander.personalities import Effect
from arena_core.players.commander.purchases import has_room
from arena_core.players.commander.staff import Staff
from arena_core.rules.model import Calldown
from arena_core.sim.commands import Command
from arena_core.sim.gait import STEPS
from arena_core.view.model import Enemy, Own, Tile

WORTHWHILE: Final = 900  # scrap under a strike
IRRESISTIBLE: Final = 2200  # for which it spends the meter that it was saving
BRIMMING: Final = 95  # meter at which it takes any calldown, not only its favourite
DODGE: Final = 90  # ticks before a strike lands
CLEAR: Final = 3  # tiles beyond its edge


def call(staff: Staff) -> None:
    view = staff.view
    meter, taste = view.meter, staff.personality.calldown
    for name, rule in sorted(view.rules.calldowns.items()):
        if view.calldowns[name] > view.tick or rule.meter > meter:
            continue
        saving = bool(rule.meter) and meter < BRIMMING and _effect(rule) != taste
        saving = saving and any(_effect(other) == taste for other in view.rules.calldowns.values())
        place = _landing(staff, saving) if rule.units else _aim(staff, rule, saving)
        if place:
            meter -= rule.meter
            staff.commands.append(Command("calldown", kind=name, x=place[0], y=place[1]))


def _effect(rule: Calldown) -> Effect:
    return "units" if rule.units else "stun" if rule.stun else "damage"


def _landing(staff: Staff, saving: bool) -> Tile | None:
    """Units are dropped into a fight, or at the muster once the meter has nothing more to gain."""
    fighting = [unit for unit in staff.army if unit.fighting]
    due = staff.threat or len(fighting) > 3 or staff.view.meter >= BRIMMING
    if saving or not due or not has_room(staff):
        return None
    place = middle(fighting) if fighting else staff.muster
    return place if staff.view.sight.covers(*place) else None


def _aim(staff: Staff, rule: Calldown, saving: bool) -> Tile | None:
    view = staff.view
    if rule.to_buildings:
        for building in view.enemy_buildings:
            if building.kind.vital and building.hp * building.kind.hp <= rule.to_vital_buildings * 10_000:
                return building.x + 1, building.y + 1
    # Only an enemy that has stopped will still be there when the strike lands.
    fighting = [unit for unit in staff.army if unit.fighting]
    targets = within(view.enemies, middle(fighting), 9) if len(fighting) > 3 else []
    if not rule.stun and staff.difficulty.sharp and not targets:
        targets = staff.intel.parked
    if rule.shells:
        targets = [enemy for enemy in targets if not enemy.flying]
    place = _thickest(targets, int(rule.radius), IRRESISTIBLE if saving else WORTHWHILE)
    if place is None and rule.to_buildings:
        targets = view.enemy_buildings + [enemy for enemy in view.enemies if enemy.kind.mines]
        return _thickest(targets, int(rule.radius), WORTHWHILE // 3)
    return place


def _thickest(targets: list[Enemy], radius: int, least: int) -> Tile | None:
    best = None
    for target in targets[:: len(targets) // 12 + 1]:
        caught = worth(within(targets, at(target), radius))
        if caught >= least:
            best, least = at(target), caught + 1
    return best


def dodge(staff: Staff) -> None:
    """Each unit takes the nearest way out, at once: a stun may follow, and so may a second strike."""
    view = staff.view
    zones: list[tuple[Tile, int, int]] = []  # the middle, the radius and the ticks left of each
    for strike in view.strikes if staff.difficulty.sharp else []:
        rule, left = view.rules.calldowns[strike.kind], strike.lands - view.tick
        if not strike.ours and _effect(rule) == "damage" and left <= DODGE:
            zones.append((at(strike), int(rule.radius + rule.scatter) + 1, left))
    for centre, radius, left in zones:
        ring = [toward(centre, (centre[0] + 9 * dx, centre[1] + 9 * dy), radius + CLEAR) for dx, dy in STEPS]
        ring = [staff.ground.on_map(tile) for tile in ring]
        exits = [
            tile
            for tile in ring
            if _is_clear(tile, zones) and staff.ground.connects("tracks", tile, staff.ground.home)
        ]
        parties: dict[Tile, list[Own]] = {}
        for unit in within(staff.army + staff.miners, centre, radius):
            leaving = unit.order == "move" and unit.goal is not None and _is_clear(unit.goal, zones)
            if not leaving and unit.order not in ("aboard", "board"):
                parties.setdefault(_way_out(at(unit), exits or ring, staff.ground.home), []).append(unit)
        for way, party in parties.items():
            staff.order("move", party, way, ticks=left)


def _is_clear(tile: Tile, zones: list[tuple[Tile, int, int]]) -> bool:
    return all(distance(tile, centre) > radius for centre, radius, _ in zones)


def _way_out(here: Tile, exits: list[Tile], home: Tile) -> Tile:
    return min(exits, key=lambda tile: 2 * distance(here, tile) + distance(tile, home))
