"""Strikes from above: calling them, and their landing."""

from math import isqrt

from arena_core.rules.model import Calldown
from arena_core.sim.fight import caught, sheltered, wound
from arena_core.sim.groups import free_tile
from arena_core.sim.move import freeze
from arena_core.sim.produce import headcount
from arena_core.sim.scale import HP, METER, span, ticks
from arena_core.sim.things import Strike
from arena_core.sim.world import Side, World


def warning_ticks(rule: Calldown, round_ticks: int) -> int:
    return rule.warning_rounds * round_ticks + ticks(rule.warning)


def call(side: Side, name: str, tile: int) -> str:
    """Order a calldown, or say why not."""
    world = side.world
    rule = world.rules.calldowns.get(name)
    if rule is None or side.recharged[name] > world.tick or side.meter < rule.meter * METER:
        return "it is not ready"
    if rule.units and not side.sight.sees(tile):
        return "the tile is out of sight"
    if rule.units and headcount(side) + len(rule.units) > world.rules.economy.unit_cap:
        return "you have as many units as a side may"
    side.meter -= rule.meter * METER
    side.recharged[name] = world.tick + ticks(rule.recharge)
    lands = world.tick + warning_ticks(rule, world.round_ticks)
    side.strikes.append(Strike(name, tile, lands))
    side.announce("called", name, 0, tile)
    side.foe.announce("warning", name, 0, world.board.last - tile)
    return ""


def strike(world: World) -> None:
    landing = [(side, due) for side in world.sides for due in side.strikes if due.lands <= world.tick]
    for side, due in landing:
        side.strikes.remove(due)
        _hit(side, due, world.rules.calldowns[due.kind])
    # After the damage, so that it does not matter whose strike came first.
    for side, due in landing:
        _drop(side, due, world.rules.calldowns[due.kind])


def _hit(side: Side, due: Strike, rule: Calldown) -> None:
    x, y = side.board.centre(due.tile)
    radius = span(rule.radius)
    for _ in range(rule.shells):
        _shell(side, due.kind, rule, x, y)
    if not rule.shells:
        side.blasts.append((due.kind, x, y, radius))
    for victim, _ in caught(side, x, y, radius):
        if rule.stun:
            victim.stunned_until = side.world.tick + ticks(rule.stun)
            freeze(victim)
        kind = victim.kind
        damage = (
            rule.to_units if not kind.size else rule.to_vital_buildings if kind.vital else rule.to_buildings
        )
        if damage:
            wound(side.foe, victim, damage * HP, None, due.kind)


def _shell(side: Side, name: str, rule: Calldown, x: int, y: int) -> None:
    scatter, radius = span(rule.scatter), span(rule.radius)
    dx = side.dice.below(2 * scatter + 1) - scatter
    across = isqrt(scatter * scatter - dx * dx)
    x, y = x + dx, y + side.dice.below(2 * across + 1) - across
    side.blasts.append((name, x, y, radius))
    for victim, share in caught(side, x, y, radius):
        if not victim.flying:
            against = side.world.rules.damage[rule.damage][victim.kind.armour] if rule.damage else 100
            damage = rule.shell_damage * HP * share * against // 10_000
            wound(side.foe, victim, sheltered(side.foe, victim, damage), None, name)


def _drop(side: Side, due: Strike, rule: Calldown) -> None:
    upgraded = rule.upgraded_units and rule.upgrade_needs in side.standing()
    for name in rule.upgraded_units if upgraded else rule.units:
        kind = side.world.kinds[name]
        side.report("made", side.add_unit(kind, free_tile(side, kind.moves, due.tile)))
