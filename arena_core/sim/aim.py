"""Choosing what to shoot at, among the enemies that a side sees."""

from functools import cache
from typing import Final

from arena_core.sim.kinds import WeaponKind
from arena_core.sim.scale import BEAT, TILE
from arena_core.sim.things import HOLD, IDLE, Contact, Gun, Thing
from arena_core.sim.world import Side

CELL: Final = 4000  # of the grid of enemies in sight
ROW: Final = 1024
MARGIN: Final = 1500  # the largest building's radius
LOOK_AGAIN: Final = 4  # beats for which a gun stays on a target that is still in range
CROWD: Final = 16  # enemies looked at, nearest first, by a gun that has found an armed one in range
SKY: Final = ROW * ROW  # aircraft have cells of their own
MENDERS: Final = 3 * SKY  # and menders share one, so that no crowd hides them
STRIDE: Final = 24  # bits to a row of the masks of occupied cells
ORIGIN: Final = 16 * (STRIDE + 1)  # the first cell's bit, with room before it for the longest range
UNARMED: Final = 150_000  # no armed enemy in range scores this badly, and all others do
WORST: Final = 1_000_000_000


def fill_grid(side: Side) -> None:
    """Sort the enemies in sight into cells."""
    grid: dict[int, list[Contact]] = {}
    ground = sky = 0
    for contact in side.visible:
        row, column = contact.y // CELL, contact.x // CELL
        cell = row * ROW + column + SKY if contact.flying else row * ROW + column
        if contact.kind.repair:
            grid.setdefault(MENDERS, []).append(contact)
        elif cell in grid:
            grid[cell].append(contact)
            continue
        else:
            grid[cell] = [contact]
        if contact.flying:
            sky |= 1 << ORIGIN + row * STRIDE + column
        else:
            ground |= 1 << ORIGIN + row * STRIDE + column
    side.grid, side.occupied_ground, side.occupied_sky = grid, ground, sky
    side.occupied = ground | sky


def can_hit(weapon: WeaponKind, contact: Contact) -> bool:
    return weapon.air if contact.flying else weapon.ground


def in_range(weapon: WeaponKind, x: int, y: int, contact: Contact) -> bool:
    dx, dy = contact.x - x, contact.y - y
    apart = dx * dx + dy * dy
    far = weapon.range + contact.kind.radius
    return weapon.min_range * weapon.min_range <= apart <= far * far


def works(gun: Gun) -> bool:
    return gun.owner.hp * 100 >= gun.owner.kind.hp * gun.weapon.lost_below


def reach(thing: Thing, contact: Contact) -> int:
    """How near it must be to hit this enemy; 0 if it cannot, or is too near already."""
    best = 0
    dx, dy = contact.x - thing.x, contact.y - thing.y
    for gun in thing.guns:
        weapon = gun.weapon
        if can_hit(weapon, contact) and works(gun) and dx * dx + dy * dy >= weapon.min_range**2:
            best = max(best, weapon.range + contact.kind.radius)
    return best


def aim(side: Side, thing: Thing) -> Contact | None:
    """Lay each gun on the best enemy in range. Returns the best one worth engaging, which may be farther."""
    if not thing.prefer and not _may_engage(side, thing):
        for gun in thing.guns:
            gun.target = None
        return None
    wanted: Contact | None = None
    quarry = thing.quarry
    # One that is on its way to a better target would stop for the old one between looks.
    steady = thing.goal < 0 and (side.world.tick // BEAT + thing.id) % LOOK_AGAIN != 0
    for gun in thing.guns:
        weapon = gun.weapon
        if weapon.lost_below and not works(gun):
            gun.target = None
            continue
        if quarry is not None and _can_shoot(gun, quarry):
            gun.target = best = quarry
        elif steady and gun.target is not None and _can_shoot(gun, gun.target):
            best = gun.target
        else:
            found = _scan(side, gun)
            if side.shooters and (gun.target is None or not gun.target.kind.armed) and _stands(thing):
                found = _return_fire(side, gun) or found
            if thing.prefer:
                found = _preferred(side, gun) or found
            if found is None:
                continue
            best = found
        if gun.target is not None:
            side.firing.append(gun)
        if wanted is None or _urgency(thing, best) < _urgency(thing, wanted):
            wanted = best
    return wanted


def _may_engage(side: Side, thing: Thing) -> bool:
    """Whether a cell near it holds an enemy that it can hit. Most things are spared a scan by this."""
    kind = thing.kind
    if not kind.hits_air:
        occupied = side.occupied_ground
    else:
        occupied = side.occupied if kind.hits_ground else side.occupied_sky
    if not occupied:
        return False
    around = _square((kind.range + side.world.beyond_range + MARGIN) // CELL + 1)
    return occupied >> thing.y // CELL * STRIDE + thing.x // CELL & around != 0


@cache
def _square(cells: int) -> int:
    """The bits of the cells this near to the first. Those off one edge wrap round, costing a scan."""
    steps = range(-cells, cells + 1)
    return sum({1 << ORIGIN + down * STRIDE + across for down in steps for across in steps})


def _stands(thing: Thing) -> bool:
    return (thing.order == IDLE or thing.order == HOLD) and not thing.is_base()


def _urgency(thing: Thing, contact: Contact) -> int:
    """The lower, the sooner it is shot at."""
    name = contact.kind.name
    return thing.prefer.index(name) - len(thing.prefer) if name in thing.prefer else contact.kind.priority


def _score(weapon: WeaponKind, contact: Contact, apart: int) -> int:
    """The lower, the quicker the kill."""
    return contact.health * 8 + apart // 50_000 - weapon.against[contact.kind.armour] * 10


def _preferred(side: Side, gun: Gun) -> Contact | None:
    """The best enemy of a preferred kind within its owner's sight. The gun is laid on the best in range."""
    owner, weapon = gun.owner, gun.weapon
    notice = max(weapon.range + side.world.engage, owner.kind.sight * TILE)
    best: Contact | None = None
    target_score = best_score = WORST
    for contact in side.visible:
        if contact.kind.name not in owner.prefer or not contact.seen or not can_hit(weapon, contact):
            continue
        dx, dy, far = contact.x - owner.x, contact.y - owner.y, notice + contact.kind.radius
        apart = dx * dx + dy * dy
        if apart > far * far or apart < weapon.min_range * weapon.min_range:
            continue
        score = _urgency(owner, contact) * 100_000 + _score(weapon, contact, apart)
        if not in_range(weapon, owner.x, owner.y, contact):
            score += 20_000
        elif score < target_score:
            gun.target, target_score = contact, score
        if score < best_score:
            best, best_score = contact, score
    return best


def _return_fire(side: Side, gun: Gun) -> Contact | None:
    """Lay a standing unit's gun on an enemy that is firing from a little beyond its range.

    Without this, only the front rank of a standing army could answer an attacker's whole line.
    """
    owner, weapon = gun.owner, gun.weapon
    far = weapon.range + side.world.return_fire
    best: Contact | None = None
    least = WORST
    for contact in side.shooters:
        dx, dy = contact.x - owner.x, contact.y - owner.y
        apart = dx * dx + dy * dy
        if weapon.range * weapon.range < apart <= far * far and contact.seen and can_hit(weapon, contact):
            # Ties go by id, since the list is in the order in which the enemy made them.
            score = _score(weapon, contact, apart)
            if best is None or score < least or (score == least and contact.id < best.id):
                gun.target = best = contact
                least = score
    return best


def _can_shoot(gun: Gun, contact: Contact) -> bool:
    return (
        contact.seen
        and can_hit(gun.weapon, contact)
        and in_range(gun.weapon, gun.owner.x, gun.owner.y, contact)
    )


def _scan(side: Side, gun: Gun) -> Contact | None:
    """Menders, then what shoots, then other units, then buildings; among equals, the quickest kill."""
    weapon, x, y, grid = gun.weapon, gun.owner.x, gun.owner.y, side.grid
    notice = weapon.range + side.world.engage
    least = weapon.min_range * weapon.min_range
    target: Contact | None = None
    best: Contact | None = None
    target_score = best_score = WORST
    here, looked = y // CELL * ROW + x // CELL, 0
    offsets, places = _cells_round(
        x % CELL // TILE, y % CELL // TILE, notice + MARGIN, weapon.ground, weapon.air
    )
    # Few cells hold an enemy, so it is quicker to go through those than through all that are near.
    near = [places[cell - here] for cell in grid if cell - here in places]
    near.sort()
    if MENDERS in grid:
        near.insert(0, -1)
    for place in near:
        for contact in grid[here + offsets[place] if place >= 0 else MENDERS]:
            looked += 1
            if looked > CROWD and target_score < UNARMED:
                break
            if not (weapon.air if contact.flying else weapon.ground):
                continue
            dx, dy, kind = contact.x - x, contact.y - y, contact.kind
            apart = dx * dx + dy * dy
            far = notice + kind.radius
            if apart > far * far or apart < least:
                continue
            score = kind.priority * 100_000 + contact.health * 8 + apart // 50_000
            score -= weapon.against[kind.armour] * 10
            far = weapon.range + kind.radius
            if apart > far * far:
                score += 20_000
            elif score < target_score:
                target, target_score = contact, score
            if score < best_score:
                best, best_score = contact, score
        if looked > CROWD and target_score < UNARMED:
            break
    gun.target = target
    return best


@cache
def _cells_round(
    column: int, row: int, extent: int, ground: bool, air: bool
) -> tuple[list[int], dict[int, int]]:
    """Offsets to the cells within `extent` of this tile of a cell, nearest first, and the place of each."""
    most = extent // CELL + 1
    cells: list[tuple[int, int]] = []
    for down in range(-most, most + 1):
        for across in range(-most, most + 1):
            dx = max(0, across * CELL - (column + 1) * TILE, column * TILE - (across + 1) * CELL)
            dy = max(0, down * CELL - (row + 1) * TILE, row * TILE - (down + 1) * CELL)
            if dx * dx + dy * dy <= extent * extent:
                cells.append((dx * dx + dy * dy, down * ROW + across))
    layers = ([0] if ground else []) + ([SKY] if air else [])
    offsets = [offset + layer for _, offset in sorted(cells) for layer in layers]
    return offsets, {offset: place for place, offset in enumerate(offsets)}
