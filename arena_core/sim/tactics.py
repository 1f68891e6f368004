"""What each unit does by itself, between orders. It decides from what its side knows."""

from typing import Final

from arena_core.sim import transport
from arena_core.sim.aim import aim, can_hit, in_range, reach
from arena_core.sim.groups import rest, send
from arena_core.sim.mend import mend
from arena_core.sim.move import close_in, go, halt, on_detour, place_on, step_aside
from arena_core.sim.scale import BEAT, TILE
from arena_core.sim.things import ABOARD, ATTACK, ATTACK_MOVE, HARVEST, HOLD, IDLE, MOVE, Contact, Thing
from arena_core.sim.world import Side, World

ALARM: Final = 20  # ticks for which a hit calls for an answer
SUPPORT: Final = 144  # within 12 tiles of its group's fight, a unit joins it rather than walk on
BESIDE: Final = 4  # and stops 2 tiles short, if it has nothing to shoot
CALM: Final = 50  # ticks with no enemy to turn for, after which an attack_move's fight is over

Alarm = tuple[Thing, Contact]  # one of the side's own, and the enemy that hit it


def decide(world: World) -> None:
    tick = world.tick
    for side in world.sides:
        side.firing = []
        alarms = _alarms(side)
        wounded: list[Thing] | None = None  # listed for the first mender
        if side.visible:
            for building in side.buildings:
                if building.guns and building.stunned_until <= tick:
                    aim(side, building)
        standing: set[int] = set()
        for unit in side.units:
            if unit.order != HARVEST and unit.stunned_until <= tick:
                if wounded is None and unit.kind.repair:
                    wounded = [thing for thing in side.things.values() if thing.hp < thing.kind.hp]
                _decide(side, unit, alarms, wounded)
                if unit.goal < 0 and (unit.order <= ATTACK or unit.order == HOLD):
                    _make_room(side, unit, standing)


def _alarms(side: Side) -> list[Alarm]:
    """One for each enemy in sight that has just hit something."""
    alarms: dict[int, Alarm] = {}
    if side.visible:
        since = side.world.tick - ALARM
        for thing in side.things.values():
            if thing.hit_at >= since and thing.hit_by is not None:
                attacker = thing.hit_by.contact
                if attacker is not None and attacker.seen:
                    alarms.setdefault(attacker.id, (thing, attacker))
    return list(alarms.values())


def _decide(side: Side, unit: Thing, alarms: list[Alarm], wounded: list[Thing] | None) -> None:
    order = unit.order
    held = unit.anchored or unit.frozen_until > side.world.tick
    enemy: Contact | None = None
    if unit.guns and side.visible and order != ABOARD and not (unit.lifters and unit.flying):
        enemy = aim(side, unit) if order != MOVE or held else None
    if held:
        return
    if HARVEST < order < HOLD or unit.lifters or unit.cargo:
        if transport.decide(side, unit):
            return
    elif wounded is not None and unit.kind.repair and order != MOVE and mend(side, unit, wounded):
        return
    if order == IDLE:
        if enemy is not None or alarms or unit.tile != unit.post:
            _guard(side, unit, enemy, alarms)
    elif order == HOLD:
        halt(unit)
    elif order == ATTACK:
        _hunt(side, unit)
    elif order == ATTACK_MOVE and _fight_on_the_way(side, unit, enemy, alarms):
        return
    elif unit.goal != unit.post and go(side, unit, unit.post):
        rest(unit)


def _engage(side: Side, unit: Thing, enemy: Contact) -> bool:
    """Stand and shoot, or get into range. False if this enemy cannot be got at."""
    for gun in unit.guns:
        if gun.target is enemy:
            halt(unit)
            return True
    distance = 0 if side.world.revision >= 2 and _outflies(enemy, unit) else reach(unit, enemy)
    if distance and close_in(side, unit, enemy.x, enemy.y, distance):
        return True
    if any(gun.target is not None and gun.target.seen for gun in unit.guns):
        halt(unit)
        return True
    return False


def _outflies(enemy: Contact, unit: Thing) -> bool:
    """Whether a faster aircraft is flying away from a unit on the ground, which would never catch it."""
    leaving = enemy.vx * (unit.x - enemy.x) + enemy.vy * (unit.y - enemy.y) < 0
    return leaving and enemy.flying and not unit.flying and enemy.kind.speed > unit.speed


def _attacker(side: Side, unit: Thing, alarms: list[Alarm]) -> Contact | None:
    """The nearest enemy that has hit this unit or a neighbour, and that it can hit back."""
    nearest: Contact | None = None
    least = 0
    near = side.world.help * side.world.help
    kind = unit.kind
    for victim, attacker in alarms:
        if not (kind.hits_air if attacker.flying else kind.hits_ground):
            continue
        dx, dy = victim.x - unit.x, victim.y - unit.y
        if dx * dx + dy * dy <= near or (unit.hit_by is not None and unit.hit_by.contact is attacker):
            dx, dy = attacker.x - unit.x, attacker.y - unit.y
            if nearest is None or dx * dx + dy * dy < least:
                nearest, least = attacker, dx * dx + dy * dy
    return nearest


def _guard(side: Side, unit: Thing, enemy: Contact | None, alarms: list[Alarm]) -> None:
    # To go out and meet an army would be to meet it alone, so it waits until someone is hit.
    if enemy is not None and side.world.revision >= 2 and _is_coming(unit, enemy):
        enemy = None
    if enemy is None and alarms and unit.guns and not unit.lifters:
        enemy = _attacker(side, unit, alarms)
    leash = side.world.leash
    if enemy is not None and not _too_far(side, unit, enemy, unit.post, leash) and _engage(side, unit, enemy):
        return
    astray = unit.tile != unit.post and (unit.goal >= 0 or not unit.steps) and not on_detour(unit)
    if astray and go(side, unit, unit.post):
        unit.post = unit.tile


def _is_coming(unit: Thing, enemy: Contact) -> bool:
    """Whether an armed enemy is heading toward a unit that stands with nothing to shoot."""
    nearing = enemy.vx * (unit.x - enemy.x) + enemy.vy * (unit.y - enemy.y) > 0
    return nearing and enemy.kind.armed and unit.goal < 0 and all(gun.target is None for gun in unit.guns)


def _hunt(side: Side, unit: Thing) -> None:
    quarry = unit.quarry
    if quarry is None or quarry.dead:
        # Units still on their way go on to where it stood, so that the group stays one.
        if quarry is not None and side.board.apart(unit.tile, unit.post) > SUPPORT // 2:
            send(side, [unit], ATTACK_MOVE, unit.post)
        else:
            rest(unit)
        return
    unit.post = side.board.under(quarry.x, quarry.y)
    if not quarry.seen:
        if go(side, unit, unit.post):
            rest(unit)
    elif any(gun.target is quarry for gun in unit.guns):
        halt(unit)
    elif not any(can_hit(gun.weapon, quarry) for gun in unit.guns):
        rest(unit)
    elif not reach(unit, quarry):
        _back_off(side, unit, quarry)
    else:
        go(side, unit, unit.post)


def _back_off(side: Side, unit: Thing, enemy: Contact) -> None:
    """Get out of a gun's dead zone."""
    board = side.board
    tile = board.under(enemy.x, enemy.y)
    ways = [near for near in unit.gait.links[unit.tile] if not side.blocked[near]]
    if ways and unit.goal < 0:
        go(side, unit, max(ways, key=lambda near: board.apart(near, tile)))
    elif board.apart(unit.goal, tile) < board.apart(unit.tile, tile):
        halt(unit)


def _fight_on_the_way(side: Side, unit: Thing, enemy: Contact | None, alarms: list[Alarm]) -> bool:
    march, tick = unit.march, side.world.tick
    # Its guns still fire in passing. If it gave chase, one scout could lead a whole army away.
    if enemy is not None and enemy.flying and not enemy.kind.in_army and enemy.kind.name not in unit.prefer:
        enemy = None
    if enemy is None and alarms and unit.guns:
        enemy = _attacker(side, unit, alarms)
    if side.world.revision >= 2 and (enemy is not None or unit.tether >= 0 or unit.chased is not None):
        enemy = _within_chase(side, unit, enemy)
    if enemy is not None and _engage(side, unit, enemy):
        if march is not None:
            march.tether = unit.tether
            march.fought_at = tick
            march.front = unit.tile
        return True
    if on_detour(unit):
        return True
    if march is None or tick - march.fought_at > 2 * BEAT:
        return False
    # Without this, flak and mortars with nothing to shoot would walk on alone, into the enemy.
    apart = side.board.apart(unit.tile, march.front)
    if apart > SUPPORT:
        return False
    x, y = side.board.centre(march.front)
    if apart <= BESIDE or not close_in(side, unit, x, y, 3 * TILE):
        halt(unit)
    return True


def _within_chase(side: Side, unit: Thing, enemy: Contact | None) -> Contact | None:
    """This enemy, unless it would lead the unit too far from where its fight began; else one in range."""
    march, tick = unit.march, side.world.tick
    if enemy is None:
        if tick - unit.chased_at > CALM:
            unit.tether = -1
            unit.chased = None
        return None
    if unit.chased is not None and unit.chased.dead:
        # A fight that is being won moves on. Bait that dies for it has been paid for.
        unit.tether = unit.tile
    elif unit.tether < 0:
        unit.tether = unit.tile
        if (
            march is not None
            and tick - march.fought_at <= CALM
            and side.board.apart(unit.tile, march.front) <= SUPPORT
        ):
            unit.tether = march.tether
    unit.chased, unit.chased_at = enemy, tick
    if enemy.tiles or not _too_far(side, unit, enemy, unit.tether, side.world.chase):
        return enemy
    for gun in unit.guns:
        if gun.target is not None and gun.target.seen and (gun.target.kind.in_army or not gun.target.flying):
            return gun.target
    return None


def _too_far(side: Side, unit: Thing, enemy: Contact, tile: int, limit: int) -> bool:
    """Whether the unit would have to go farther than this from the tile to hit the enemy."""
    x, y = side.board.centre(tile)
    dx, dy, far = enemy.x - x, enemy.y - y, limit + reach(unit, enemy)
    return dx * dx + dy * dy > far * far


def _make_room(side: Side, unit: Thing, standing: set[int]) -> None:
    """Unless it holds, a unit on a friend's tile steps to a free one that is in range of its target."""
    layer = side.board.last + 1 if unit.flying else 0
    tile = unit.spot if unit.steps else unit.tile
    if (
        not unit.steps
        and ((tile + layer in standing and unit.order != HOLD) or (side.blocked[tile] > 0 and not layer))
        and not (unit.anchored or unit.lifters or unit.frozen_until > side.world.tick)
    ):
        links = unit.gait.links[tile]
        for index in range(len(links)):
            near = links[(index + unit.id) % len(links)]
            if (
                near + layer not in standing
                and (unit.flying or not side.blocked[near])
                and _serves(side, unit, near)
            ):
                if unit.post == tile:
                    unit.post = near
                step_aside(side, unit, near)
                tile = near
                break
    standing.add(tile + layer)


def _serves(side: Side, unit: Thing, tile: int) -> bool:
    x, y = place_on(side, unit, tile)
    for gun in unit.guns:
        target = gun.target
        if target is not None and target.seen and not in_range(gun.weapon, x, y, target):
            return False
    return True
