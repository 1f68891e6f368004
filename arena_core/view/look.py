"""The one door from the world to a player. Looking changes nothing."""

from typing import Final

from arena_core.rules.model import ORE_PARTS
from arena_core.sim import things
from arena_core.sim.harvest import income_of
from arena_core.sim.scale import FULL_BAR, METER, SCRAP, TILE
from arena_core.sim.things import Contact, Thing
from arena_core.sim.world import Side, World
from arena_core.view.model import Drop, Enemy, Field, Own, SiteView, StrikeView, UplinkView, View

FIGHTING: Final = 20  # ticks
WHOSE: Final = {1: "ours", -1: "theirs", 0: None}
# Shared by the many things that have no queue or cargo, since making four lists for each slows every look.
NO_NUMBERS: Final[list[int]] = []
NO_NAMES: Final[list[str]] = []


def view_of(world: World, index: int) -> View:
    side, board = world.sides[index], world.board
    strikes = [StrikeView(due.kind, *board.xy(due.tile), due.lands, True) for due in side.strikes]
    strikes += [
        StrikeView(due.kind, *board.xy(board.last - due.tile), due.lands, False) for due in side.foe.strikes
    ]
    return View(
        rules=world.rules,
        map=world.map,
        board=board,
        kinds=world.kinds,
        tick=world.tick,
        round_ticks=world.round_ticks,
        max_ticks=world.max_ticks,
        opener=side.opener,
        enemy_opener=side.foe.opener,
        scrap=side.scrap // SCRAP,
        income=income_of(side),
        meter=side.meter // METER,
        calldowns=dict(side.recharged),
        construction=[_site(side, site) for site in side.sites],
        units=[_own(side, unit) for unit in side.units],
        buildings=[_own(side, building) for building in side.buildings],
        enemies=[_enemy(side, contact) for contact in side.visible if contact.seen and not contact.tiles],
        enemy_buildings=[_enemy(side, contact) for contact in side.landmarks if not contact.dead],
        fields=[_field(side, tiles) for tiles in board.fields],
        uplinks=[uplink_view(side, uplink) for uplink in side.uplinks],
        drops=[Drop(*board.xy(crate.tile), crate.prize, crate.lands, crate.ends) for crate in side.crates],
        strikes=strikes,
        sight=side.sight,
        ore=dict(side.known_ore),
        repeats=[(repeat.kind.name, repeat.producer) for repeat in side.repeats],
        savings=[saving.kind.name for saving in side.savings],
    )


def _own(side: Side, thing: Thing) -> Own:
    board, tick, order = side.board, side.world.tick, thing.order
    x, y = board.xy(thing.tiles[0]) if thing.tiles else (thing.x // TILE, thing.y // TILE)
    target = 0
    if thing.quarry is not None:
        target = thing.quarry.id if thing.quarry.seen or (thing.quarry.tiles and not thing.quarry.dead) else 0
    elif thing.partner is not None and things.HARVEST < order < things.HOLD:
        target = thing.partner.id
    goal = None
    if order == things.HARVEST:
        goal = board.middle_of.get(thing.post)
    elif order != things.IDLE and order not in (things.BOARD, things.ABOARD, things.LIFT, things.HOLD):
        goal = board.xy(thing.post if thing.march is None else thing.march.goal)
    queue = thing.queue
    return Own(
        thing.id,
        thing.kind,
        x,
        y,
        100 if thing.hp == thing.kind.hp else thing.health(),
        thing.rank,
        "pack_up" if thing.frozen_until > tick else things.ORDERS[order],
        goal,
        target,
        tick - thing.fired_at <= FIGHTING or tick - thing.hit_at <= FIGHTING,
        thing.flying,
        thing.anchored,
        thing.stunned_until - tick if thing.stunned_until > tick else 0,
        [passenger.id for passenger in thing.cargo] if thing.cargo else NO_NUMBERS,
        [lifter.id for lifter in thing.lifters] if thing.lifters else NO_NUMBERS,
        [job.kind.name for job in queue] if queue else NO_NAMES,
        [job.paid for job in queue] if queue else NO_NUMBERS,
        queue[0].kind.build_ticks - thing.work if queue else 0,
        board.xy(thing.rally) if thing.rally >= 0 else None,
        thing.prefer,
        thing.flees_until > 0,
    )


def _enemy(side: Side, contact: Contact) -> Enemy:
    x, y = side.board.xy(contact.tiles[0]) if contact.tiles else (contact.x // TILE, contact.y // TILE)
    return Enemy(
        contact.id, contact.kind, x, y, contact.health, contact.seen, contact.flying, contact.anchored
    )


def _site(side: Side, site: things.Site) -> SiteView:
    at = side.board.xy(site.at) if site.at >= 0 else None
    return SiteView(site.kind, at, site.left, [side.board.xy(tile) for tile in site.clashes])


def _field(side: Side, tiles: list[int]) -> Field:
    board, known, middle = side.board, side.known_ore, tiles[0]
    ore = 0
    for tile in tiles:
        ore += known[tile]
    worth = -(-ore * side.world.ore_worth[middle] // (ORE_PARTS * SCRAP))
    y, x = divmod(middle, board.width)
    return Field(
        x, y, board.terrain[middle].name, worth, side.sight.sees(middle), board.field_of[middle] in side.raids
    )


def uplink_view(side: Side, uplink: things.Uplink) -> UplinkView:
    x, y = side.board.xy(uplink.corner)
    taking = "contested" if uplink.contested else WHOSE[uplink.taking]
    # How fast the bar moves tells how many are there, so it is not public.
    in_sight = side.sight.sees(side.board.under(uplink.x, uplink.y))
    bar = int(uplink.bar * 100 / FULL_BAR) if in_sight else None
    return UplinkView(uplink.id, x, y, WHOSE[uplink.owner], taking, uplink.island, bar)
