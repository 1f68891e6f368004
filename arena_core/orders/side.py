"""Orders for the side as a whole: its opener, its calldowns, and giving up."""

from typing import Final

from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order, tile_of
from arena_core.orders.refusal import Refusal
from arena_core.orders.values import maybe_name, read_name
from arena_core.orders.written import Written
from arena_core.sim.calldowns import warning_ticks
from arena_core.sim.commands import Command
from arena_core.text import clock


def _opener(ledger: Ledger, written: Written) -> str:
    openers = ledger.view.rules.openers
    if not ledger.opening or not openers:
        raise Refusal(
            "rule", "The opener is picked in round 0 only." if openers else "This battle has no openers."
        )
    ledger.opener = read_name(written.subject, "opener", openers)
    return f"opener {ledger.opener}"


def _calldown(ledger: Ledger, written: Written) -> str:
    view = ledger.view
    sky_hammer = isinstance(written.subject, str) and maybe_name(written.subject, ["sky-hammer"])
    name = read_name("hammer" if sky_hammer else written.subject, "calldown", view.rules.calldowns)
    rule = view.rules.calldowns[name]
    x, y = tile_of(ledger, written, "at")
    if name in ledger.called:
        raise Refusal("rule", f"You have called the {name} this round already.")
    if view.calldowns[name] > view.tick:
        raise Refusal("rule", f"The {name} is not ready until {clock(view.calldowns[name] + 9)}.")
    if ledger.meter < rule.meter:
        raise Refusal("rule", f"Needs {rule.meter} meter, you have {ledger.meter}.")
    if rule.units and not view.sight.covers(x, y):
        raise Refusal("rule", f"The {name} needs a tile in sight, and {x},{y} is not.")
    if rule.units and ledger.headcount() + len(rule.units) > view.rules.economy.unit_cap:
        raise Refusal("rule", f"A side holds {view.rules.economy.unit_cap} units at most.")
    ledger.meter -= rule.meter
    ledger.called.append(name)
    ledger.commands.append(Command("calldown", kind=name, x=x, y=y))
    return f"{name} lands on {x},{y} at {clock(view.tick + warning_ticks(rule, view.round_ticks))}"


def _resign(ledger: Ledger, written: Written) -> str:
    if str(written.subject).lower() != "true":
        raise Refusal("syntax", 'To give up, write exactly {"resign": true}.')
    ledger.commands.append(Command("resign"))
    return "you resign when this round ends"


ORDERS: Final = [
    Order(
        "calldown",
        "name",
        ("at",),
        '{"calldown": "barrage", "at": [44, 9]}',
        "anywhere, in sight or not, unless it drops units",
        _calldown,
        lambda view: bool(view.rules.calldowns),
    ),
    Order(
        "opener",
        "name",
        (),
        '{"opener": "blitz"}',
        "round 0 only",
        _opener,
        lambda view: bool(view.rules.openers),
    ),
    Order("resign", "flag", (), '{"resign": true}', "lose the battle", _resign),
]
