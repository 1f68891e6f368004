"""Fog: what each side sees now, and what it remembers."""

from operator import attrgetter
from typing import Final

from arena_core.sim.aim import fill_grid
from arena_core.sim.scale import TILE, span
from arena_core.sim.things import ABOARD, Contact, Thing
from arena_core.sim.world import Side, World

NUMBER: Final = attrgetter("id")


def reveal(world: World) -> None:
    for side in world.sides:
        _open_eyes(side)
    for side in world.sides:
        _spot(side)
        _survey(side)


def _open_eyes(side: Side) -> None:
    optics, width = side.world.optics, side.board.width
    if side.fixed_eyes < 0:
        side.fixed_eyes = _fixed_eyes(side)
    eyes = side.fixed_eyes
    for unit in side.units:
        if unit.order == ABOARD:
            if unit.partner is not None:
                unit.x, unit.y = unit.partner.x, unit.partner.y
            unit.tile = unit.y // TILE * width + unit.x // TILE
            continue
        unit.tile = tile = unit.y // TILE * width + unit.x // TILE
        if tile != unit.eye_tile:
            unit.eye, unit.eye_tile = optics.eye(tile, unit.kind.sight), tile
        eyes |= unit.eye
    side.sight = optics.sight(eyes)


def _fixed_eyes(side: Side) -> int:
    world = side.world
    if not world.rules.fog.enabled:
        return world.optics.everything
    eyes = 0
    for building in side.buildings:
        eyes |= world.optics.eye(building.tile, building.kind.sight)
    for uplink in side.uplinks:
        if uplink.owner == 1:
            eyes |= world.optics.eye(side.board.under(uplink.x, uplink.y), world.rules.uplinks.sight)
    return eyes


def _spot(side: Side) -> None:
    world, sight, last = side.world, side.sight, side.board.last
    for contact in side.visible:
        contact.seen = False
    fired_since = world.tick - world.firing_shows
    visible: list[Contact] = []
    side.shooters = []
    bits, bit_of = sight.bits, world.optics.bit
    for unit in side.foe.units:
        fired = unit.fired_at >= fired_since
        bit = bit_of[last - unit.tile]
        shown = fired or (
            bits[bit >> 3] >> (bit & 7) & 1 == 1 and not (unit.kind.hides and _concealed(side, unit))
        )
        if shown and unit.order != ABOARD:
            visible.append(_glimpse(side, unit))
            if fired and world.return_fire:
                side.shooters.append(visible[-1])
    for building in side.foe.buildings:
        if building.fired_at >= fired_since or sight.sees_any(building.far_tiles):
            visible.append(_glimpse(side, building))
    _forget_ruins(side)
    # Numbered by where they stand, since the order in which the enemy made them is its secret.
    strangers = [contact for contact in visible if not contact.id]
    if strangers:
        strangers.sort(key=lambda new: (new.y // TILE, new.x // TILE, new.kind.name, new.health))
        for contact in strangers:
            _register(side, contact)
    visible.sort(key=NUMBER)
    side.visible = visible
    fill_grid(side)


def _concealed(side: Side, unit: Thing) -> bool:
    world = side.world
    if not world.rules.fog.enabled or unit.flying or not side.board.terrain[unit.tile].conceals:
        return False
    x, y = world.span_x - unit.x, world.span_y - unit.y
    within = span(world.rules.fog.hidden_within)
    for own in side.things.values():
        if (own.x - x) ** 2 + (own.y - y) ** 2 <= (within + own.kind.radius) ** 2:
            return False
    return True


def _glimpse(side: Side, thing: Thing) -> Contact:
    contact = thing.contact
    if contact is None:
        contact = thing.contact = Contact(thing)
        contact.tiles = [side.board.last - tile for tile in reversed(thing.tiles)]
    world = side.world
    contact.x = world.span_x - thing.x
    contact.y = world.span_y - thing.y
    if thing.steps:
        contact.vx, contact.vy = -thing.vx, -thing.vy
    else:
        contact.vx = contact.vy = 0
    contact.health = 100 if thing.hp == thing.kind.hp else thing.health()
    contact.flying = thing.flying
    contact.anchored = thing.anchored
    contact.seen = True
    return contact


def _register(side: Side, contact: Contact) -> None:
    contact.id = side.foreign_id()
    if contact.tiles:
        side.landmarks.append(contact)
        side.block(contact.tiles, contact.id)
    if contact.kind.name not in side.known_kinds:
        side.known_kinds.append(contact.kind.name)
        tile = contact.tiles[0] if contact.tiles else side.board.under(contact.x, contact.y)
        side.announce("sighted", contact.kind.name, contact.id, tile)


def _forget_ruins(side: Side) -> None:
    """A remembered building is gone when its ground is in sight and it is not."""
    for contact in list(side.landmarks):
        if not contact.seen and (
            contact.dead or (not contact.thing.alive and side.sight.sees_any(contact.tiles))
        ):
            contact.dead = True
            side.landmarks.remove(contact)
            side.block([tile for tile in contact.tiles if side.blocked[tile] == contact.id], 0)


def _survey(side: Side) -> None:
    bits, bit_of, ore, known = side.sight.bits, side.world.optics.bit, side.ore, side.known_ore
    unseen: list[int] = []
    for tile in side.changed_ore:
        bit = bit_of[tile]
        if bits[bit >> 3] >> (bit & 7) & 1:
            known[tile] = ore[tile]
        else:
            unseen.append(tile)
    side.changed_ore = unseen
