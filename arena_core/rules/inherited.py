"""Bends the standard values that a user's file leaves alone to fit those that it sets.

The standard rules change between editions. A file that was sound under an earlier one must not be refused
for a value that it never wrote.
"""

from contextlib import suppress
from typing import Final

from arena_core.rules.overlay import Table

# Each kind of damage that is new, and the one that it split from.
FORMERLY: Final = {"shell": "cannon", "bomb": "explosive"}
ADDED_TO_OPENERS: Final = "scout"


def fit_inherited(table: Table, overlay: Table) -> Table:
    """`table` has `overlay` merged into it, and is changed. Whatever is malformed is left for the checks."""
    for fit in (_damage, _opener_scrap, _opener_units):
        with suppress(AttributeError, KeyError, TypeError):
            fit(table, overlay)
    return table


def _damage(table: Table, overlay: Table) -> None:
    for new, old in FORMERLY.items():
        if new not in overlay["damage"]:
            table["damage"][new] = table["damage"][old] | table["damage"][new]


def _opener_scrap(table: Table, overlay: Table) -> None:
    for opener in _openers_without("scrap", table, overlay):
        opener["scrap"] = max(opener["scrap"], -table["start"]["scrap"])


def _opener_units(table: Table, overlay: Table) -> None:
    room = table["economy"]["unit_cap"] - len(table["start"]["units"])
    for opener in _openers_without("units", table, overlay):
        if len(opener["units"]) > room or ADDED_TO_OPENERS not in table["units"]:
            opener["units"] = [name for name in opener["units"] if name != ADDED_TO_OPENERS]


def _openers_without(key: str, table: Table, overlay: Table) -> list[Table]:
    written = overlay.get("openers", {})
    return [opener for name, opener in table["openers"].items() if key not in written.get(name, {})]
