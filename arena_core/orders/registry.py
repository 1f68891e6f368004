"""Every order there is, and the reading of one."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, Final

from arena_core.errors import nearest
from arena_core.orders import army, buildings, economy, side, transport
from arena_core.orders.ledger import Ledger
from arena_core.orders.order import Order
from arena_core.orders.refusal import Refusal
from arena_core.orders.selectors import correction
from arena_core.orders.values import maybe_name, maybe_tile
from arena_core.orders.written import Written, read_shape
from arena_core.sim.commands import Command
from arena_core.text import quote
from arena_core.view.model import View

ORDERS: Final[dict[str, Order]] = {
    order.verb: order
    for order in [*army.ORDERS, *economy.ORDERS, *buildings.ORDERS, *transport.ORDERS, *side.ORDERS]
}
# The first sim revision that has a key, where that is later than its orders'.
KEYS_SINCE: Final = {"prefer": 2, "repeat": 2}
# Other spellings of a key, for an order that has no key of that name itself.
SYNONYMS: Final = {
    "to": ("at",),
    "at": ("to",),
    "producer": ("at",),
    "condor": ("target",),
    "goliath": ("target",),
}


@cache
def orders_of(revision: int) -> dict[str, Order]:
    """The orders of a battle under this sim revision, each with the keys that it has there."""
    return {
        verb: replace(order, keys=tuple(key for key in order.keys if KEYS_SINCE.get(key, 1) <= revision))
        for verb, order in ORDERS.items()
        if order.since <= revision
    }


def take(ledger: Ledger, given: Any) -> str:
    """Add one order to the round and say what it does; or raise Refusal, and change nothing."""
    orders = orders_of(ledger.view.rules.revision)
    written = read_shape(given, orders)
    if written.verb in ("build", "produce") and isinstance(written.subject, str):
        # The kind says which of the two is meant.
        kinds = ledger.view.kinds
        if name := maybe_name(written.subject, kinds):
            written.verb = "build" if kinds[name].size else "produce"
    order = orders[written.verb]
    _drop_filler(order, written)
    _untangle(order, written)
    _check_keys(order, written)
    if ledger.opening and order.verb not in ("opener", "resign"):
        raise Refusal("rule", "Round 0 takes no order but the opener; give this one in round 1.")
    if ledger.verbs is not None and order.verb not in (*ledger.verbs, "resign"):
        raise Refusal("rule", f"This drill takes only these orders: {', '.join(ledger.verbs)}.")
    return order.take(ledger, written)


def take_legal(view: View, orders: Iterable[Any]) -> tuple[list[Any], list[Command]]:
    """Those of one round's orders that are not refused, and their commands."""
    ledger, legal = Ledger(view, opening=False), []
    for order in orders:
        with suppress(Refusal):
            take(ledger, order)
            legal.append(order)
    return legal, ledger.commands


def _drop_filler(order: Order, written: Written) -> None:
    """A model that must fill in every key writes 0 and [0, 0] for those that it has no use for."""
    keys = written.keys
    if written.padded and keys.get("count") == 0:
        del keys["count"]
    needs_tile = "to" in order.keys or order.verb == "calldown"
    for key, other in (("to", "at"), ("at", "to")):
        if keys.get(key) != [0, 0]:
            continue
        if needs_tile:
            unused = key not in order.keys and other in keys
        else:
            unused = written.padded or "at" not in order.keys or (key == "to" and other in keys)
        if unused:
            del keys[key]


def _untangle(order: Order, written: Written) -> None:
    """Deal with the commonest mistake: a tile where units or a target go."""
    keys = written.keys
    tile = maybe_tile(written.subject)
    if order.verb == "attack":
        aimed = next((found for key in ("target", "to", "at") if (found := maybe_tile(keys.get(key)))), None)
        if meant := aimed or (None if "target" in keys else tile):
            raise Refusal(
                "syntax",
                f'"attack" takes units and one enemy\'s id. For a place, {correction("attack", meant)}.',
            )
    elif tile and order.subject == "units" and "to" not in keys and "at" not in keys:
        if "units" in keys and {"to", "at"}.intersection(order.keys):
            written.subject, keys[order.keys[0]] = keys.pop("units"), list(tile)
        elif "to" in order.keys:
            raise Refusal("syntax", f'"{order.verb}" takes units, then "to"; {correction(order.verb, tile)}.')


def _check_keys(order: Order, written: Written) -> None:
    keys = written.keys
    for key in order.keys:
        for synonym in SYNONYMS.get(key, ()):
            if synonym in keys and key not in keys:
                keys[key] = keys.pop(synonym)
    if "count" not in order.keys and keys.get("count") in (0, 1):
        del keys["count"]
    for key in keys:
        if key not in order.keys:
            guess = nearest(key, order.keys)
            hint = f'did you mean "{guess}"?' if guess else f"write it like {order.example}."
            raise Refusal("syntax", f'"{order.verb}" has no key {quote(key)}; {hint}')
