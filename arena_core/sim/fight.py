"""Shots, shells and deaths. Both sides fire before either counts its dead."""

from math import isqrt
from typing import Final

from arena_core.sim.aim import MARGIN
from arena_core.sim.events import Event
from arena_core.sim.kinds import WeaponKind
from arena_core.sim.scale import METER
from arena_core.sim.things import ABOARD, Gun, Shell, Thing
from arena_core.sim.transport import crash
from arena_core.sim.world import Side, World

ALARM_EVERY: Final = 30  # ticks between reports of attacks on one thing


def fight(world: World) -> None:
    tick = world.tick
    for side in world.sides:
        for gun in side.firing:
            if gun.ready <= tick:
                _fire(side, gun)
        if side.shells:
            for shell in side.shells:
                if shell.lands <= tick:
                    _burst(side, shell.gun, shell.x, shell.y, shell.damage)
            side.shells = [shell for shell in side.shells if shell.lands > tick]


def _fire(side: Side, gun: Gun) -> None:
    world, shooter, weapon, target = side.world, gun.owner, gun.weapon, gun.target
    if target is None or target.dead or not shooter.alive or shooter.stunned_until > world.tick:
        return
    victim = target.thing
    if not victim.alive or victim.order == ABOARD or shooter.order == ABOARD:
        return
    gun.ready = world.tick + weapon.reload
    shooter.fired_at = world.tick
    side.shots.append((shooter, weapon, victim))
    damage = weapon.shot
    if shooter.rank:
        damage = damage * (100 + world.rules.combat.rank_bonus * shooter.rank) // 100
    if not weapon.shell_speed and not weapon.splash:
        wound(side.foe, victim, _against(side.foe, weapon, victim, damage), shooter, shooter.kind.name)
        return
    x, y = world.span_x - victim.x, world.span_y - victim.y
    if weapon.shell_speed:
        flight = isqrt((x - shooter.x) ** 2 + (y - shooter.y) ** 2) // weapon.shell_speed
        side.shells.append(Shell(gun, x, y, damage, world.tick + max(1, flight)))
    else:
        _burst(side, gun, x, y, damage)


def _burst(side: Side, gun: Gun, x: int, y: int, damage: int) -> None:
    weapon = gun.weapon
    radius = max(weapon.splash, 500)  # a shell with no splash still hits what stands where it lands
    side.blasts.append((weapon.name, x, y, radius))
    for victim, share in caught(side, x, y, radius):
        if weapon.air if victim.flying else weapon.ground:
            amount = _against(side.foe, weapon, victim, damage * share // 100)
            wound(side.foe, victim, amount, gun.owner, gun.owner.kind.name)


def caught(side: Side, x: int, y: int, radius: int) -> list[tuple[Thing, int]]:
    """The enemies within a blast of this side's, each with the share of its damage that reaches there."""
    world = side.world
    x, y = world.span_x - x, world.span_y - y
    found: list[tuple[Thing, int]] = []
    left, right = x - radius - MARGIN, x + radius + MARGIN
    for thing in side.foe.things.values():
        if left <= thing.x <= right:
            dx, dy, far = thing.x - x, thing.y - y, radius + thing.kind.radius
            if dx * dx + dy * dy <= far * far and thing.order != ABOARD:
                distance = max(0, isqrt(dx * dx + dy * dy) - thing.kind.radius)
                found.append(
                    (thing, 100 - (100 - world.rules.combat.splash_edge) * distance // (radius or 1))
                )
    return found


def _against(owner: Side, weapon: WeaponKind, victim: Thing, damage: int) -> int:
    damage = damage * weapon.against[victim.kind.armour] // 100
    return damage * weapon.against_air // 100 if victim.flying else sheltered(owner, victim, damage)


def sheltered(owner: Side, victim: Thing, damage: int) -> int:
    """What the terrain lets through to something on the ground."""
    if victim.kind.size:
        return damage
    terrain = owner.board.terrain[owner.board.under(victim.x, victim.y)]
    return damage * (terrain.infantry_damage if victim.kind.infantry else terrain.vehicle_damage) // 100


def wound(owner: Side, victim: Thing, damage: int, shooter: Thing | None, cause: str) -> None:
    if victim.hp <= 0:
        return
    tick = owner.world.tick
    if victim.in_shelter:
        damage = damage * (100 - owner.world.rules.economy.shelter) // 100
    victim.hp -= damage
    victim.hit_at = tick
    victim.hit_by = shooter
    victim.hit_with = cause
    if victim.hp <= 0:
        owner.dying.append(victim)
    elif tick - victim.alarmed_at >= ALARM_EVERY:
        victim.alarmed_at = tick
        owner.report("attacked", victim, cause)


def bury(world: World) -> None:
    for side in world.sides:
        if side.dying:
            dying = sorted(side.dying, key=lambda thing: thing.id)
            side.dying = []
            for thing in dying:
                dying.extend(crash(side, thing))
                side.report("lost", thing, thing.hit_with)
                side.charge(thing.kind.cost * round(world.rules.meter.per_scrap_lost * METER))
                side.remove(thing)
                _credit(side.foe, thing)


def _credit(side: Side, victim: Thing) -> None:
    """Only a kill in sight counts, or rank and meter would tell a side what died in the fog."""
    contact = victim.contact
    if contact is None or not contact.seen:
        return
    contact.seen = False
    contact.dead = True
    rules = side.world.rules
    x, y = side.board.xy(contact.tiles[0] if contact.tiles else side.board.under(contact.x, contact.y))
    side.events.append(Event(side.world.tick, "killed", victim.kind.name, contact.id, x, y, victim.hit_with))
    side.charge(victim.kind.cost * round(rules.meter.per_scrap_destroyed * METER))
    killer = victim.hit_by
    if killer is not None and not killer.kind.size:
        killer.kills += victim.kind.cost
        earned = sum(
            killer.kills * 100 >= round(step * 100) * killer.kind.cost for step in rules.combat.ranks
        )
        killer.rank = max(killer.rank, earned)
