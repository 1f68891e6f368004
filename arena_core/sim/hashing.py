"""A digest of one side's account of the world. Each revision's fields are fixed: records hold these."""

from hashlib import blake2b

from arena_core.sim.things import Contact, Thing
from arena_core.sim.world import Side


def digest(side: Side) -> str:
    state: object = (
        (side.world.tick, side.opener, side.handicap, side.quit, side.dice.rolls, side.made, side.numbered),
        (side.scrap, side.earned, side.meter, sorted(side.recharged.items())),
        [_thing(thing) for thing in side.things.values()],
        [(site.kind.name, site.at, site.left) for site in side.sites],
        [(shell.x, shell.y, shell.damage, shell.lands) for shell in side.shells],
        [(strike.kind, strike.tile, strike.lands) for strike in side.strikes],
        [(crate.tile, crate.prize, crate.lands) for crate in side.crates],
        [(uplink.bar, uplink.owner) for uplink in side.uplinks],
        list(side.ore.values()),
        [_contact(contact) for contact in side.visible + side.landmarks],
        list(side.known_ore.values()),
        side.known_kinds,
    )
    if side.world.revision >= 2:
        repeats = [(repeat.kind.name, repeat.producer) for repeat in side.repeats]
        savings = [(saving.kind.name, saving.producer, saving.at) for saving in side.savings]
        state = state, repeats, savings, sorted(side.raids.items()), [_intent(unit) for unit in side.units]
    return blake2b(repr(state).encode(), digest_size=6).hexdigest()


def _thing(thing: Thing) -> object:
    return (
        (thing.id, thing.kind.name, thing.x, thing.y, thing.hp, thing.rank, thing.kills),
        (thing.order, thing.post, thing.goal, thing.timer, thing.flying, thing.anchored, thing.stunned_until),
        _contact(thing.quarry) if thing.quarry else None,
        thing.partner.id if thing.partner else 0,
        [gun.ready for gun in thing.guns],
        (thing.mine, thing.load, thing.worth),
        ([job.kind.name for job in thing.queue], thing.work, thing.rally),
    )


def _intent(unit: Thing) -> object:
    chased = unit.chased.id if unit.chased else 0
    return unit.prefer, unit.tether, chased, unit.chased_at, unit.flees_until, unit.in_shelter


def _contact(contact: Contact) -> object:
    return contact.id, contact.kind.name, contact.x, contact.y, contact.health, contact.seen
