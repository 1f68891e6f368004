"""One side's turn: what it was shown, and what it has ordered so far."""

from functools import cached_property
from typing import Any

from arena_core.errors import BadInput
from arena_core.orders.ledger import Ledger
from arena_core.orders.refusal import Refusal
from arena_core.orders.registry import take
from arena_core.orders.written import PER_ROUND, for_the_record, order_list
from arena_core.prompts.arguments import NOTES_BYTES, RADIO_CHARACTERS
from arena_core.records.schema import Entry, Result
from arena_core.text import one_line, printable
from arena_core.view.model import Observation


class OpenTurn:
    def __init__(self, observation: Observation, entry: Entry, verbs: list[str] | None = None) -> None:
        self.observation = observation
        self.entry = entry
        self._verbs = verbs
        self.seen = False  # the player has had this round's observation
        self.engaged = False  # it has, or has called `orders`
        self.ended = False

    @cached_property
    def ledger(self) -> Ledger:
        return self.new_ledger()

    def new_ledger(self) -> Ledger:
        """The round before any order."""
        return Ledger(self.observation.view, opening=self.entry.round == 0, verbs=self._verbs)

    def give(self, given: Any) -> list[str]:
        """Judge some orders. Returns a line for each."""
        orders = order_list(given)
        if len(self.entry.orders) + len(orders) > PER_ROUND:
            raise BadInput(
                f"A round may hold {PER_ROUND} orders at most, and has {len(self.entry.orders)} already."
            )
        results = [judge(self.ledger, order) for order in orders]
        self.entry.orders += map(for_the_record, orders)
        self.entry.results += results
        return outcome_lines(results)

    def end(self, notes: str | None, radio: str | None, wait: int = 1) -> None:
        entry, cuts = self.entry, []
        if notes is not None:
            whole = printable(notes).strip()
            entry.notes = whole.encode()[:NOTES_BYTES].decode(errors="ignore")
            cuts += [f"Your notes were cut to {NOTES_BYTES} bytes."] if entry.notes != whole else []
        if radio is not None:
            line = one_line(radio)
            entry.radio = line[:RADIO_CHARACTERS]
            cuts += (
                [f"Your radio line was cut to {RADIO_CHARACTERS} characters."] if entry.radio != line else []
            )
        entry.wait = min(wait, self.observation.rounds + 1)
        entry.cuts = cuts
        self.ended = True


def judge(ledger: Ledger, order: Any) -> Result:
    """Add an order to a round, unless it is refused."""
    try:
        return Result(ok=True, message=take(ledger, order))
    except Refusal as refusal:
        return Result(ok=False, refusal=refusal.cause, message=str(refusal))


def outcome_lines(results: list[Result]) -> list[str]:
    return [
        f"{number}. {'ok' if result.ok else 'refused:'} {result.message}"
        for number, result in enumerate(results, 1)
    ]
