"""The shape of what a player wrote: a list of orders, each with one verb and a few keys."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Final

from arena_core.errors import BadInput, nearest
from arena_core.orders.refusal import Refusal
from arena_core.orders.values import shown
from arena_core.text import printable, quote, slug

PER_CALL: Final = 100
PER_ROUND: Final = 300
DEEPEST: Final = 4
KEPT: Final = 2000  # characters of one order in the record
_VERB_KEYS: Final = ("action", "type", "order", "command")
_SUBJECT_KEYS: Final = ("units", "unit", "kind", "building", "name")


@dataclass
class Written:
    verb: str
    subject: Any  # the verb's own value
    keys: dict[str, Any]
    padded: bool = False  # it had empty keys, so its zeros may be filler too


def order_list(given: Any) -> list[Any]:
    """A list of orders as plain JSON values, from a list, one order, or either as JSON text."""
    given = _decoded(given)
    if isinstance(given, dict) and list(given) == ["orders"]:
        given = _decoded(given["orders"])
    if given is None or given in ("", {}):
        return []
    orders = given if isinstance(given, list | tuple) else [given]
    if len(orders) > PER_CALL:
        raise BadInput(f"A call may hold {PER_CALL} orders at most, and this one has {len(orders)}.")
    return [_plain(_decoded(order), DEEPEST) for order in orders]


def _decoded(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def _plain(value: Any, depth: int) -> Any:
    """Only what strict JSON can hold, and no deeper than an order goes."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value] if depth else "..."
    if isinstance(value, dict):
        return (
            {printable(str(key)): _plain(item, depth - 1) for key, item in value.items()} if depth else "..."
        )
    if isinstance(value, int) and abs(value) >= 2**53:
        return "a huge number"
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return printable(str(value))


def for_the_record(order: Any) -> Any:
    text = json.dumps(order, ensure_ascii=False)
    return order if len(text) <= KEPT else text[:KEPT] + "..."


def read_shape(order: Any, verbs: Collection[str]) -> Written:
    if not isinstance(order, dict):
        example = '{"move": ["#7"], "to": [30, 25]}'
        raise Refusal("syntax", f"An order is a JSON object, such as {example}, not {shown(order)}.")
    keys = _filled_keys(order, verbs)
    padded = any(map(_is_empty, order.values()))
    found = [key for key in keys if key in verbs]
    if len(found) > 1:
        raise Refusal(
            "syntax", f"One order has one verb; send {' and '.join(found[:3])} as separate objects."
        )
    if found:
        return Written(found[0], keys.pop(found[0]), keys, padded)
    for key in _VERB_KEYS:
        if isinstance(keys.get(key), str) and (verb := _spelling(keys[key], verbs)) in verbs:
            del keys[key]
            subject = next((keys.pop(name) for name in _SUBJECT_KEYS if name in keys), None)
            return Written(verb, subject, keys, padded)
    for key in order:
        if (verb := _spelling(key, verbs)) in verbs:
            raise Refusal("syntax", f'"{verb}" is empty; give it a value, or leave the order out.')
    guess = nearest(next(iter(keys), ""), verbs)
    mend = f'did you mean "{guess}"?' if guess else f"use one of {', '.join(verbs)}."
    raise Refusal("syntax", f"No known verb in {shown(order)}; {mend}")


def _spelling(key: str, verbs: Collection[str]) -> str:
    name = slug(key[:KEPT]).replace("-", "_")
    return next((verb for verb in verbs if verb.replace("_", "") == name.replace("_", "")), name)


def _is_empty(value: Any) -> bool:
    return value is None or value is False or value in ("", [], [""])


def _filled_keys(order: dict[str, Any], verbs: Collection[str]) -> dict[str, Any]:
    """Some providers make a model fill in every key, so an empty one counts as left out."""
    keys: dict[str, Any] = {}
    for key, value in order.items():
        if _is_empty(value):
            continue
        name = _spelling(key, verbs)
        if name in keys:
            raise Refusal("syntax", f"{quote(name)} is given twice; give it once.")
        keys[name] = value
    if "x" in keys and "y" in keys and "to" not in keys and "at" not in keys:
        keys["at"] = [keys.pop("x"), keys.pop("y")]
    return keys
