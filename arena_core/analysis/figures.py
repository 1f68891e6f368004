"""One side's figures in one battle. Every table and page takes them from here, so that all agree."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Colour, Entry, RecordHead, RecordWithLog, Result, Sample
from arena_core.records.summary import cost_of
from arena_core.text import one_line


class Figures(NamedTuple):
    rounds: int
    orders: int
    syntax: int  # orders that were refused, by class
    rule: int
    fog: int
    faults: int
    seconds: float | None  # Here and below, None is unknown.
    input: int | None
    cached: int | None
    output: int | None
    cost: float | None
    responses: int
    possibly_spent: float | None  # the most that requests which reported no usage could have cost

    @classmethod
    def of(cls, record: RecordWithLog, colour: Colour, prices: Prices | None = None) -> Self:
        """With `prices`, a model that they name is priced anew."""
        entries = own_entries(record, colour)
        refusals = Counter(result.refusal for entry in entries for result in entry.results)
        usage = record.usage[colour]
        # A user's prices are flat, so the total costs what its responses do.
        price = prices and prices.own_price(record.seats[colour].player)
        # An outside player's thinking is its own affair, and some providers report no tokens.
        private = record.seats[colour].kind in ("seat", "human") and not usage.responses and not usage.input
        counted = not private and bool(usage.input or usage.output or usage.cost is not None)
        doubtful = [worst for _, side, worst in record.possibly_spent if side == colour]
        return cls(
            rounds=len(entries),
            orders=refusals.total(),
            syntax=refusals["syntax"],
            rule=refusals["rule"],
            fog=refusals["fog"],
            faults=sum(len(entry.faults) for entry in entries),
            seconds=None if private else usage.seconds,
            input=usage.input if counted else None,
            cached=usage.cached if counted else None,
            output=usage.output if counted else None,
            cost=price.cost(usage) if price and counted else cost_of(record, colour),
            responses=usage.responses,
            possibly_spent=total_cost(price.cost(worst) if price else worst.cost for worst in doubtful),
        )

    @property
    def refused(self) -> int:
        return self.syntax + self.rule + self.fog


def first_own_round(record: RecordHead) -> int:
    """The first round that the record's players played. In a branch, earlier ones were its parent's."""
    return record.round_at(record.branch.tick) if record.branch else 0


def own_entries(record: RecordWithLog, colour: Colour) -> list[Entry]:
    first = first_own_round(record)
    return [entry for entry in record.log if entry.side == colour and entry.round >= first]


def own_samples(record: RecordWithLog) -> list[Sample]:
    return [sample for sample in record.timeline if not record.branch or sample.tick > record.branch.tick]


def total_cost(costs: Iterable[float | None]) -> float | None:
    """One unknown cost makes the sum unknown, rather than too small."""
    costs = list(costs)
    return None if None in costs else math.fsum(filter(None, costs))


class Mistake(NamedTuple):
    """A refusal that the player could have foreseen."""

    refusal: str
    message: str

    @classmethod
    def of(cls, result: Result) -> Self | None:
        if result.refusal is None or result.refusal == "fog":
            return None
        return cls(result.refusal, one_line(result.message[:200]))

    @property
    def wording(self) -> str:
        """The message without its numbers, which is the same each time that this mistake is made."""
        return re.sub(r"[0-9][0-9,]*", "0", self.message)
