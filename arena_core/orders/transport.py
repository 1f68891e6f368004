"""Orders for carriers, and for what anchors and is lifted."""

from typing import Final

from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order, need, optional_tile
from arena_core.orders.refusal import Refusal
from arena_core.orders.selectors import select
from arena_core.orders.values import read_id
from arena_core.orders.written import Written
from arena_core.sim.commands import Command
from arena_core.view.model import Own, View


def unless_anchored(unit: Own) -> str:
    return "is anchored, and must pack_up first" if unit.anchored else ""


def end_lift(ledger: Ledger, load: Own) -> None:
    for number in load.lifters:
        ledger.reassign(ledger.own[number], "idle")
    load.lifters = []


def _board(ledger: Ledger, written: Written) -> str:
    carrier = ledger.find(read_id(need(written, "condor", '"#31"'), "condor"))
    if not carrier.kind.carries:
        raise Refusal("rule", f"#{carrier.id} is a {carrier.kind.name}, which carries nobody.")
    if carrier.order == "lift":
        raise Refusal("rule", f"#{carrier.id} is lifting #{carrier.target}; unload that first.")
    seated = list(carrier.cargo)

    def objection(unit: Own) -> str:
        if not unit.kind.infantry or unit.kind.carries or unit.lifters:
            return "is not infantry"
        if unit.id not in seated and len(seated) >= carrier.kind.carries:
            return f"does not fit, as #{carrier.id} holds {carrier.kind.carries}"
        seated.extend({unit.id} - set(seated))
        return ""

    group = select(ledger, written.subject, written.verb).keep(unless_anchored).keep(objection)
    ledger.commands.append(Command("board", group.ids, carrier.id))
    for unit in group.units:
        ledger.reassign(unit, "board")
        unit.target = carrier.id
    carrier.cargo = seated
    return group.describe(f"board #{carrier.id}")


def _unload(ledger: Ledger, written: Written) -> str:
    tile = optional_tile(ledger, written)
    group = select(ledger, written.subject, written.verb)
    group.keep(lambda unit: "" if unit.cargo or unit.lifters else "carries nothing, so board or lift first")
    x, y = tile or (-1, -1)
    ledger.commands.append(Command("unload", group.ids, x=x, y=y))
    for unit in group.units:
        ledger.reassign(unit, "unload")
    if tile is None:
        return group.describe("unload on the nearest land")
    board = ledger.view.board
    land = board.xy(board.gaits["foot"].nearest(board.tile(x, y)))
    return group.describe(f"unload at {land[0]},{land[1]}") + ("" if land == tile else ", the nearest land")


def _anchor(ledger: Ledger, written: Written) -> str:
    x, y = optional_tile(ledger, written) or (-1, -1)
    group = select(ledger, written.subject, written.verb)
    group.keep(lambda unit: "" if unit.kind.anchor_ticks else f"is a {unit.kind.name}, which cannot anchor")
    group.keep(lambda unit: "is anchored already" if unit.anchored else "")
    ledger.commands.append(Command("anchor", group.ids, x=x, y=y))
    for unit in group.units:
        ledger.reassign(unit, "anchor")
    return group.describe("anchor on the nearest buildable ground" + (f" to {x},{y}" if x >= 0 else ""))


def _pack_up(ledger: Ledger, written: Written) -> str:
    group = select(ledger, written.subject, written.verb)
    group.keep(lambda unit: "" if unit.anchored or unit.order == "anchor" else "is not anchored")
    ledger.commands.append(Command("pack_up", group.ids))
    for unit in group.units:
        unit.anchored = False
        ledger.refund_queue(unit)
        ledger.reassign(unit, "pack_up")
    return group.describe("pack up")


def _lift(ledger: Ledger, written: Written) -> str:
    load = ledger.find(read_id(need(written, "goliath", '"#40"'), "goliath"))
    if not load.kind.lifted_by or load.order in ("lift", "aboard"):
        raise Refusal("rule", f"#{load.id} is a {load.kind.name}, which cannot be lifted.")
    if load.anchored or load.lifters:
        raise Refusal("rule", f"#{load.id} {unless_anchored(load) or 'has its carriers already'}.")

    def objection(unit: Own) -> str:
        if unit.lifters:
            return "is in another lift"
        if not unit.kind.carries or not unit.flying or unit is load:
            return "is not a carrier"
        return "has passengers" if unit.cargo else ""

    group = select(ledger, written.subject, written.verb).keep(objection)
    if len(group.units) < load.kind.lifted_by:
        raise Refusal("rule", f"A lift takes {load.kind.lifted_by} empty carriers, not {len(group.units)}.")
    group.units = group.units[: load.kind.lifted_by]
    ledger.commands.append(Command("lift", group.ids, load.id))
    ledger.reassign(load, "idle")
    load.lifters = list(group.ids)
    for unit in group.units:
        ledger.reassign(unit, "lift")
        unit.target = load.id
    return group.describe(f"lift #{load.id}")


def has_carriers(view: View) -> bool:
    return any(kind.carries for kind in view.kinds.values())


def has_anchors(view: View) -> bool:
    return any(kind.anchor_ticks for kind in view.kinds.values())


def has_lifts(view: View) -> bool:
    return has_carriers(view) and any(kind.lifted_by for kind in view.kinds.values())


ORDERS: Final = [
    Order(
        "board",
        "units",
        ("condor",),
        '{"board": ["#12"], "condor": "#31"}',
        "the carrier fetches them before it follows any move or unload",
        _board,
        has_carriers,
    ),
    Order(
        "unload",
        "units",
        ("at",),
        '{"unload": ["#31"], "at": [11, 11]}',
        "fly there and set down passengers or a load",
        _unload,
        has_carriers,
    ),
    Order(
        "lift",
        "units",
        ("goliath",),
        '{"lift": ["#31", "#32"], "goliath": "#40"}',
        "then move, stop or unload on any of them steers the lift",
        _lift,
        has_lifts,
    ),
    Order(
        "anchor",
        "units",
        ("at",),
        '{"anchor": ["#40"]}',
        'with "at", it goes there first; a lifted one is set down first',
        _anchor,
        has_anchors,
    ),
    Order("pack_up", "units", (), '{"pack_up": ["#40"]}', "its queue is refunded", _pack_up, has_anchors),
]
