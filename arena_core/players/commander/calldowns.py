"""Calling strikes down on the enemy, and stepping out from under its own."""

from arena_core.players.commander.ground import at, distance, middle, toward, within
from arena_core.players.commander.odds import worth
from arena_core.players.commander.personalities import Effect
from arena_core.players.commander.purchases import has_room
from arena_core.players.commander.staff import Staff
from arena_core.rules.model import Calldown
from arena_core.sim.commands import Command
from arena_core.view.model import Enemy, Tile

WORTHWHILE = 900  # scrap under a strike
BRIMMING = 95  # meter at which it takes any calldown, not only its favourite
DODGE = 45  # ticks before a strike lands


def call(staff: Staff) -> None:
    view = staff.view
    meter = view.meter
    favourite = any(_effect(rule) == staff.personality.calldown for rule in view.rules.calldowns.values())
    for name, rule in sorted(view.rules.calldowns.items()):
        if rule.meter > meter or view.calldowns[name] > view.tick:
            continue
        saving = favourite and rule.meter and meter < BRIMMING and _effect(rule) != staff.personality.calldown
        if not saving and (place := _aim(staff, rule)):
            meter -= rule.meter
            staff.commands.append(Command("calldown", kind=name, x=place[0], y=place[1]))


def _effect(rule: Calldown) -> Effect:
    return "units" if rule.units else "stun" if rule.stun else "damage"


def _aim(staff: Staff, rule: Calldown) -> Tile | None:
    view = staff.view
    fighting = [unit for unit in staff.army if unit.fighting]
    if rule.units:
        if not has_room(staff) or not (staff.alarm or len(fighting) > 3):
            return None
        place = middle(fighting) if fighting else staff.ground.home
        return place if view.sight.covers(*place) else None
    # Only an enemy that has stopped to fight will still be there when the strike lands.
    targets = within(view.enemies, middle(fighting), 9) if len(fighting) > 3 else []
    if rule.shells:
        targets = [enemy for enemy in targets if not enemy.flying]
    if rule.to_buildings:
        for building in view.enemy_buildings:
            doomed = building.hp * building.kind.hp <= rule.to_vital_buildings * 10_000
            if building.kind.vital and doomed:
                return building.x + 1, building.y + 1
        targets = view.enemy_buildings + [enemy for enemy in view.enemies if enemy.kind.mines]
    return _thickest(targets, int(rule.radius), WORTHWHILE // 3 if rule.to_buildings else WORTHWHILE)


def _thickest(targets: list[Enemy], radius: int, least: int) -> Tile | None:
    best = None
    for target in targets[:: len(targets) // 12 + 1]:
        caught = worth(within(targets, at(target), radius))
        if caught >= least:
            best, least = at(target), caught + 1
    return best


def dodge(staff: Staff) -> None:
    view = staff.view
    for strike in view.strikes if staff.difficulty.dodges else []:
        rule, left = view.rules.calldowns[strike.kind], strike.lands - view.tick
        if strike.ours or _effect(rule) != "damage" or not DODGE - staff.difficulty.every < left <= DODGE:
            continue
        radius = int(rule.radius + rule.scatter) + 1
        caught = [
            unit for unit in within(staff.army, at(strike), radius) if unit.order not in ("aboard", "board")
        ]
        ground = staff.ground
        refuge = ground.home if distance(at(strike), ground.home) > radius else ground.enemy_home
        staff.order("move", caught, toward(at(strike), refuge, radius + 3), ticks=left)
