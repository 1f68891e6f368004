"""A limit on what may be spent, in dollars or in tokens."""

from typing import NamedTuple

from arena_core.records.schema import Spend
from arena_core.text import dollars


class Cap(NamedTuple):
    flag: str  # what messages call it
    most: float
    in_dollars: bool

    def of(self, *spends: Spend) -> float:
        return sum((spend.cost or 0) if self.in_dollars else spend.input + spend.output for spend in spends)

    def holds(self, *spends: Spend) -> bool:
        return round(self.of(*spends), 9) <= self.most

    def words(self, amount: float) -> str:
        return dollars(amount) if self.in_dollars else f"{amount:,.0f} tokens"
