"""Orders that put buildings up and take them down."""

from typing import Final

from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order, optional_tile
from arena_core.orders.placement import Plots
from arena_core.orders.refusal import Refusal
from arena_core.orders.values import read_count, read_id, read_name
from arena_core.orders.written import Written
from arena_core.sim.commands import Command
from arena_core.sim.construct import sale_price
from arena_core.sim.kinds import Kind
from arena_core.text import clock
from arena_core.view.model import SiteView, Tile

NUDGE: Final = 3  # tiles by which a chosen spot may be moved to make it legal


def _build(ledger: Ledger, written: Written) -> str:
    view = ledger.view
    kind = view.kinds[read_name(written.subject, "building", view.rules.buildings)]
    wish = optional_tile(ledger, written)
    count = read_count(written.keys.get("count"))
    done = [_commission(ledger, kind, wish)]
    try:
        while len(done) < count:
            done.append(_commission(ledger, kind, wish))
    except Refusal as refusal:
        done.append(f"not the other {count - len(done)}: {refusal}")
    return "; ".join(done)


def _commission(ledger: Ledger, kind: Kind, wish: Tile | None) -> str:
    view = ledger.view
    if not kind.buildable:
        raise Refusal("rule", f"The {kind.name} cannot be built.")
    if not ledger.bases:
        raise Refusal("rule", "You have no building or anchored unit to build near.")
    ledger.check_needs(kind)
    if len(ledger.sites) >= view.rules.economy.build_queue:
        raise Refusal("rule", f"The building queue is full, at {len(ledger.sites)}; wait or cancel one.")
    owned = [base.kind for base in ledger.bases] + [site.kind for site in ledger.sites]
    if kind.limit and owned.count(kind) + ledger.savings.count(kind.name) >= kind.limit:
        raise Refusal("rule", f"A side may have {kind.limit} {kind.name} at most.")
    spot, remark = _settle(ledger, kind, wish) if wish else (None, "")
    if ledger.must_save(kind.cost):
        ledger.save_for(kind, spot=spot)
        return f"saving for {kind.name}{remark}"
    ledger.pay(kind.cost)
    ledger.sites.append(SiteView(kind, spot, kind.build_ticks, []))
    x, y = spot or (-1, -1)
    ledger.commands.append(Command("build", kind=kind.name, x=x, y=y))
    return f"{kind.name}{remark} ready at {clock(view.tick + sum(site.ready_in for site in ledger.sites))}"


def _settle(ledger: Ledger, kind: Kind, wish: Tile) -> tuple[Tile, str]:
    """The spot asked for, or a legal one right by it."""
    plots = Plots(ledger.view, ledger.bases, ledger.sites)
    obstacle = plots.obstacle(*wish, kind.size)
    spot = plots.nearest(kind.size, wish) if obstacle else wish
    problem = f"{wish[0]},{wish[1]} {obstacle}"
    if spot is None:
        raise Refusal("rule", f"{problem}, and no spot is free.")
    x, y = spot
    if max(abs(x - wish[0]), abs(y - wish[1])) > NUDGE:
        raise Refusal("rule", f"{problem}; the nearest legal spot is {x},{y}.")
    remarks = [problem] if obstacle else []
    if not all(
        ledger.view.sight.covers(x + dx, y + dy) for dx in range(kind.size) for dy in range(kind.size)
    ):
        remarks.append("out of sight now: unless you see it by then, it goes to the nearest spot in sight")
    return spot, f" at {x},{y}" + (f" ({'; '.join(remarks)})" if remarks else "")


def _sell(ledger: Ledger, written: Written) -> str:
    building = ledger.find(read_id(written.subject, "sell"))
    if not building.kind.buildable:
        raise Refusal("rule", f"#{building.id} is your {building.kind.name}, which cannot be sold.")
    before = ledger.scrap
    ledger.refund_queue(building)
    ledger.scrap += sale_price(ledger.view.rules, building.kind, building.hp)
    del ledger.own[building.id]
    ledger.commands.append(Command("sell", target=building.id))
    return f"#{building.id} {building.kind.name} sold for {ledger.scrap - before}"


ORDERS: Final = [
    Order(
        "build",
        "name",
        ("at", "count"),
        '{"build": "turret", "at": [9, 42]}',
        f'a bad spot moves up to {NUDGE} tiles. Without "at": defences and radar go toward the enemy, a '
        "drop-off as near as is legal to the closest field that has none, the rest by your HQ",
        _build,
    ),
    Order("sell", "name", (), '{"sell": "#14"}', "a building, at once", _sell),
]
