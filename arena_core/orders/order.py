"""What defines an order: its keys, its line in the briefing, and how it becomes commands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from arena_core.orders.ledger import Ledger
from arena_core.orders.refusal import Refusal
from arena_core.orders.values import read_tile
from arena_core.orders.written import Written
from arena_core.view.model import Tile, View


@dataclass(frozen=True)
class Order:
    verb: str
    subject: Literal["units", "name", "flag"]  # what the verb's own value is; a name may be an id
    keys: tuple[str, ...]
    example: str
    meaning: str
    take: Callable[[Ledger, Written], str]  # adds commands and says what it did, or raises Refusal
    applies: Callable[[View], bool] = lambda view: True  # whether the battle's rules have any use for it
    since: int = 1  # the first sim revision that has it


def need(written: Written, key: str, example: str) -> Any:
    if key not in written.keys:
        raise Refusal("syntax", f'"{written.verb}" needs "{key}", such as {example}.')
    return written.keys[key]


def tile_of(ledger: Ledger, written: Written, key: str) -> Tile:
    return read_tile(need(written, key, "[30, 25]"), key, ledger.view.map)


def optional_tile(ledger: Ledger, written: Written) -> Tile | None:
    return tile_of(ledger, written, "at") if "at" in written.keys else None
