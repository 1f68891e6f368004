"""A person's turn on the page: the side's things after the orders so far, and what can be ordered."""

from typing import Any

from arena_core.battle.draft import Draft
from arena_core.orders.placement import Plots
from arena_core.prompts.observation_text import doing
from arena_core.view.model import Own


def turn_data(draft: Draft) -> dict[str, Any]:
    ledger, view = draft.ledger, draft.ledger.view
    before = {own.id: own for own in view.units + view.buildings}
    return {
        "scrap": ledger.scrap,
        "meter": ledger.meter,
        "spent": view.scrap - ledger.scrap,
        "enemyOpener": view.enemy_opener,
        "own": [_own(own, before[own.id], ledger.repeats) for own in ledger.own.values()],
        "sites": [{"kind": site.kind.name, "at": site.at, "readyIn": site.ready_in} for site in ledger.sites],
        "repeats": sorted({kind for kind, _ in ledger.repeats}),
        "savings": ledger.savings,
        "menu": _menu(draft),
        "calldowns": _calldowns(draft),
        "fields": [{"x": field.x, "y": field.y, "left": field.left} for field in view.fields],
        "orders": [
            {"name": line.name, "order": line.order, "ok": line.result.ok, "message": line.result.message}
            for line in draft.lines
        ],
    }


def _own(own: Own, before: Own, repeats: list[tuple[str, int]]) -> dict[str, Any]:
    """`goal` and `doing` are from before this round's orders, which the page draws itself."""
    started = bool(own.queue and before.queue and own.queue[0] == before.queue[0])
    return {
        "id": own.id,
        "kind": own.kind.name,
        "order": own.order,
        "doing": "" if own.kind.size else doing(before).replace("_", "-"),
        "goal": before.goal,
        "anchored": own.anchored,
        "cargo": own.cargo,
        "lifters": own.lifters,
        "queue": own.queue,
        "readyIn": own.ready_in if started else None,
        "repeats": [kind for kind, maker in repeats if kind in own.kind.makes and maker in (0, own.id)],
        "rally": own.rally,
    }


def _menu(draft: Draft) -> dict[str, Any]:
    """The price of each kind that can be ordered, and why it cannot be just now."""
    ledger = draft.ledger
    menu = {}
    for name, kind in ledger.view.kinds.items():
        if kind.buildable or not kind.size:
            why = draft.why_not({"build" if kind.size else "produce": name})
            locked = why.startswith("Needs") or not ledger.bases or ledger.opening
            menu[name] = {"price": ledger.price(kind), "why": why, "locked": locked}
    return menu


def _calldowns(draft: Draft) -> dict[str, Any]:
    view = draft.ledger.view
    in_sight = next(([own.x, own.y] for own in view.buildings + view.units), [0, 0])
    return {
        name: {"from": tick, "why": draft.why_not({"calldown": name, "at": in_sight})}
        for name, tick in view.calldowns.items()
    }


def plots(draft: Draft, size: int) -> list[tuple[int, int, str]]:
    """Each spot within reach of the side's bases, and what rules it out for a building, if anything."""
    ledger = draft.ledger
    ground = Plots(ledger.view, ledger.bases, ledger.sites)
    return [(x, y, ground.obstacle(x, y, size)) for x, y in sorted(ground.within_reach(size))]
