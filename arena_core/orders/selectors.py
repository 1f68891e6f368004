"""Which of its units a player means."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

from arena_core.errors import nearest
from arena_core.orders.ledger import Ledger
from arena_core.orders.refusal import Refusal
from arena_core.orders.values import LONGEST, maybe_id, maybe_name, maybe_tile, read_tile, shown
from arena_core.view.model import Own

NEAR: Final = 8  # tiles
MOST: Final = 1000  # ids and selectors in one order
_SELECTOR: Final = re.compile(r"(?:all[ _-])?(idle[ _-])?(.+?)(?: near (.+))?", re.IGNORECASE)
_IDS: Final = re.compile(r"#\d{1,9}(?:[ ,;]+#\d{1,9})+", re.ASCII)


@dataclass
class Selection:
    units: list[Own] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # why, for each that was named and cannot obey

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(unit.id for unit in self.units)

    def keep(self, objection: Callable[[Own], str]) -> "Selection":
        """Leave out the units that there is an objection to, and refuse the order if that is all of them."""
        verdicts = [(unit, objection(unit)) for unit in self.units]
        self.units = [unit for unit, why in verdicts if not why]
        self.left_out += [f"#{unit.id} {why}" for unit, why in verdicts if why]
        if not self.units:
            reason = self.reasons()
            raise Refusal("rule", f"{reason[0].upper()}{reason[1:]}.")
        return self

    def reasons(self) -> str:
        more = f", and {len(self.left_out) - 3} more" if len(self.left_out) > 3 else ""
        return "; ".join(self.left_out[:3]) + more

    def describe(self, doing: str) -> str:
        who = f"{len(self.units)} units" if len(self.units) > 3 else " ".join(f"#{n}" for n in self.ids)
        return f"{who} {doing}" + (f" (left out: {self.reasons()})" if self.left_out else "")


def select(ledger: Ledger, given: Any, verb: str) -> Selection:
    """The named units that can take an order. One to a carrier in a lift goes to its load."""
    items = given if isinstance(given, list) else [given]
    if len(items) > MOST:
        raise Refusal("syntax", f"An order may name {MOST} units at most.")
    if (tile := maybe_tile(given)) and not all(maybe_id(item) in ledger.own for item in items):
        raise Refusal(
            "syntax", f'"{verb}" takes units, and {shown(given)} reads as a tile; {correction(verb, tile)}.'
        )
    selection = Selection()
    chosen: dict[int, Own] = {}
    for item in items:
        for unit in _matches(ledger, item, selection.left_out):
            steered = ledger.own[unit.target] if unit.order == "lift" else unit
            chosen[steered.id] = steered
    selection.units = list(chosen.values())
    return selection.keep(_cannot_obey)


def correction(verb: str, tile: tuple[int, int]) -> str:
    """The order that a player who put a tile where units go most likely meant."""
    if verb in ("move", "attack_move", "attack"):
        return f'write {{"{"move" if verb == "move" else "attack_move"}": ["army"], "to": {list(tile)}}}'
    return 'name the units first, as ["#7", "#9"], and put any tile under "at"'


def _cannot_obey(unit: Own) -> str:
    if unit.kind.size:
        return "is a building"
    return f"is aboard #{unit.target}, which must unload first" if unit.order == "aboard" else ""


def _matches(ledger: Ledger, item: Any, left_out: list[str]) -> list[Own]:
    number = maybe_id(item)
    if number is not None:
        if number not in ledger.own:
            left_out.append(f"you have no #{number}")
        return [ledger.own[number]] if number in ledger.own else []
    text = " ".join(item[:LONGEST].split()) if isinstance(item, str) else ""
    if _IDS.fullmatch(text):
        return [unit for part in re.findall(r"#\d+", text) for unit in _matches(ledger, part, left_out)]
    names = ["army", *ledger.view.rules.units]
    found = _SELECTOR.fullmatch(text)
    name = maybe_name(found[2], names) if found else None
    if found is None or name is None:
        guess = nearest(found[2], names) if found else None
        hint = f"did you mean {guess}?" if guess else 'write "#7", "army", "idle army" or "all <kind>".'
        raise Refusal("syntax", f"{shown(item)} is not an id or a selector; {hint}")
    units = [
        unit
        for unit in ledger.units
        if (unit.kind.in_army and not unit.anchored if name == "army" else unit.kind.name == name)
        and unit.order != "aboard"
        and (unit.order == "idle" or not found[1])
    ]
    if found[3]:
        x, y = read_tile(found[3], "near", ledger.view.map)
        units = [unit for unit in units if (unit.x - x) ** 2 + (unit.y - y) ** 2 <= NEAR * NEAR]
    if not units:
        left_out.append(f"no unit matches {shown(text)}")
    return units
