"""What a person's page is told once: the ground, the rules and who plays."""

from typing import Any

from arena_core.orders.registry import orders_of
from arena_core.prompts import tables
from arena_core.prompts.drill import drill_facts
from arena_core.prompts.rulebook import rulebook
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record
from arena_core.sim.kinds import Kind
from arena_core.sim.scale import BEAT
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import View
from arena_server.viewer.film.header import battlefield
from arena_server.viewer.film.reel import GRAIN


def setup(record: Record, colour: Colour, view: View) -> dict[str, Any]:
    """Only what is named here reaches the page: never the seed, or the battle's id, which holds it."""
    rules, ground, seconds = view.rules, battlefield(record), view.round_ticks / TICKS_PER_SECOND
    if colour == "red":
        ground["starts"].reverse()  # Each side has the map with its own start where blue's is.
    orders = {verb: order for verb, order in orders_of(rules.revision).items() if order.applies(view)}
    if drill := record.drill:
        orders = {verb: order for verb, order in orders.items() if verb in (*drill.verbs, "resign")}
    facts = _facts(tables.units_table(rules)) | _facts(tables.buildings_table(rules))
    calldowns = _facts(tables.calldowns_table(rules, seconds))
    return {
        "side": COLOURS.index(colour),
        "battlefield": ground,
        "grain": GRAIN,
        "stride": BEAT,
        "round": view.round_ticks,
        "maxTicks": view.max_ticks,
        "clock": record.clock,
        "seats": [
            {"name": Identity.of(record.seats[each]).short_name, "kind": record.seats[each].kind}
            for each in COLOURS
        ],
        "drill": drill and drill_facts(drill, view, record.income[colour] > 0),
        "openRadio": record.open_radio,
        "orders": {verb: order.keys for verb, order in orders.items()},
        "kinds": {
            name: _abilities(kind) | {"facts": facts.get(name, {})} for name, kind in view.kinds.items()
        },
        "damage": rules.damage,
        "calldowns": {
            name: {"meter": rule.meter, "radius": rule.radius, "facts": calldowns[name]}
            for name, rule in rules.calldowns.items()
        },
        "openers": {}
        if drill or colour in record.dealt
        else {
            name: {"adds": opener.buildings + opener.units, "scrap": opener.scrap}
            for name, opener in rules.openers.items()
        },
        "rulebook": rulebook(rules, seconds),
    }


def _facts(table: tables.Table) -> dict[str, dict[str, str]]:
    """The rows of one of the briefing's tables, by name and then by heading."""
    headings, *rows = table
    return {name: dict(zip(headings[1:], cells, strict=True)) for name, *cells in rows}


def _abilities(kind: Kind) -> dict[str, Any]:
    return {
        "buildable": kind.buildable,
        "makes": kind.makes,
        "needs": kind.needs + kind.needs_any,
        "buildTicks": kind.build_ticks,
        "anchors": kind.anchor_ticks > 0,
        "liftedBy": kind.lifted_by,
    }
