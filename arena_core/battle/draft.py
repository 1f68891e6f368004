"""A person's orders for a round, which can be taken back until the round is ended."""

from collections import deque
from copy import copy
from dataclasses import replace
from typing import Any, Final, NamedTuple

from arena_core.battle.turn import OpenTurn, judge
from arena_core.orders.written import PER_ROUND
from arena_core.records.schema import Result

GivenOrder = dict[str, Any]

# What only sends units somewhere, so that a later order to the same units leaves nothing of it.
_ERRANDS: Final = ("move", "attack_move", "attack", "harvest")
_REPLACING: Final = (*_ERRANDS, "stop", "hold")


class DraftLine(NamedTuple):
    name: str
    order: GivenOrder
    result: Result


class Draft:
    """Each order has a name that its sender chose, so that one which is sent twice is given once."""

    def __init__(self, turn: OpenTurn) -> None:
        self._turn = turn
        self.given: dict[str, GivenOrder] = {}
        self._withdrawn: deque[str] = deque(maxlen=PER_ROUND)  # bounded, since a guest chooses them
        self._judge()

    def add(self, name: str, order: GivenOrder) -> Result:
        """A refused order is left out."""
        if name in self.given or name in self._withdrawn:
            return Result(ok=True, message="")
        if len(self.given) >= PER_ROUND:
            return Result(ok=False, refusal="rule", message=f"A round may hold {PER_ROUND} orders at most.")
        self.given[name] = order
        self._judge()
        result = self.lines[-1].result
        if not result.ok:
            del self.given[name]
            self._judge()
        return result

    def remove(self, name: str) -> None:
        if self.given.pop(name, None) is not None:
            self._withdrawn.append(name)
            self._judge()

    def restore(self, given: dict[str, GivenOrder]) -> None:
        self.given = dict(given)
        self._judge()

    def accepted(self) -> list[GivenOrder]:
        """Taking one order back can leave a later one refused, as when a sale paid for it."""
        return [line.order for line in self.lines if line.result.ok]

    def why_not(self, order: GivenOrder) -> str:
        """Why one more order to build, produce or call down would be refused, or nothing."""
        ledger = self.ledger
        trial = copy(ledger)
        vars(trial).update(
            {name: list(value) for name, value in vars(ledger).items() if isinstance(value, list)}
        )
        trial.own = ledger.own | {
            base.id: replace(base, queue=list(base.queue), paid=list(base.paid))
            for base in ledger.bases
            if base.kind.makes
        }
        result = judge(trial, order)
        return "" if result.ok else result.message

    def _judge(self) -> None:
        self.ledger = self._turn.new_ledger()
        self.lines = [
            DraftLine(name, order, judge(self.ledger, order)) for name, order in _standing(self.given).items()
        ]


def _standing(given: dict[str, GivenOrder]) -> dict[str, GivenOrder]:
    """The orders without what later ones replace: an errand's units, a rally point, the opener."""
    standing: dict[str, GivenOrder] = {}
    later: set[tuple[str, int]] = set()
    for name, order in reversed(given.items()):
        verb, subject = next(iter(order.items()), ("", []))
        if verb == "opener":
            if (verb, 0) in later:
                continue
            later.add((verb, 0))
        elif verb in (*_REPLACING, "rally") and _are_ids(subject):
            group = "rally" if verb == "rally" else "units"
            left = [number for number in subject if (group, number) not in later]
            later.update((group, number) for number in left)
            if verb not in ("stop", "hold"):
                if not left:
                    continue
                order = order | {verb: left}
        standing[name] = order
    return dict(reversed(standing.items()))


def _are_ids(subject: Any) -> bool:
    return isinstance(subject, list) and bool(subject) and all(isinstance(item, int) for item in subject)
