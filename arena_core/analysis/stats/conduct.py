"""How one player played, over all its battles: orders, faults, spending and forces."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Final, NamedTuple, Self

from arena_core.analysis.prices import Prices
from arena_core.records.schema import Colour, RecordWithLog, Usage
from arena_core.text import TICKS_PER_SECOND, one_line

MINUTE: Final = 60 * TICKS_PER_SECOND
_MOST_MISTAKES: Final = 500  # kinds kept for each player; a babbling model can invent them without end


class Effort(NamedTuple):
    """One side's counts in one battle."""

    rounds: int
    orders: int
    syntax: int
    rule: int
    fog: int
    faults: int
    seconds: float
    input: int
    cached: int
    output: int
    cost: float | None

    @classmethod
    def of(cls, record: RecordWithLog, colour: Colour, prices: Prices | None) -> Self:
        entries = [entry for entry in record.log if entry.side == colour]
        refusals = Counter(result.refusal for entry in entries for result in entry.results)
        usage = record.usage[colour]
        return cls(
            rounds=len(entries),
            orders=refusals.total(),
            syntax=refusals["syntax"],
            rule=refusals["rule"],
            fog=refusals["fog"],
            faults=sum(len(entry.faults) for entry in entries),
            seconds=usage.seconds,
            input=usage.input,
            cached=usage.cached,
            output=usage.output,
            cost=_cost(record, colour, prices),
        )


def _cost(record: RecordWithLog, colour: Colour, prices: Prices | None) -> float | None:
    seat = record.seats[colour]
    price = prices and prices.own_price(seat.player)
    if price:
        # A user's prices are flat, so the total costs what its responses do.
        return price.cost(record.usage[colour])
    # What an outside player paid for its thinking is its own affair.
    return None if seat.kind == "seat" and record.usage[colour] == Usage() else record.usage[colour].cost


@dataclass(slots=True)
class Forces:
    """Sums over the battles that lasted until one minute."""

    battles: int = 0
    army: int = 0
    scrap: int = 0
    income: int = 0
    uplinks: int = 0
    units: Counter[str] = field(default_factory=Counter)


class Conduct:
    def __init__(self) -> None:
        self.efforts: list[Effort] = []
        self.faults: Counter[str] = Counter()
        self.mistakes: Counter[str] = Counter()  # by the refusal's wording, figures aside
        self.examples: dict[str, tuple[str, str]] = {}  # the class and message of one such refusal
        self.longest_round = 0.0
        self.minutes: dict[int, Forces] = defaultdict(Forces)

    def add(self, record: RecordWithLog, colour: Colour, effort: Effort) -> None:
        self.efforts.append(effort)
        for entry in record.log:
            if entry.side == colour:
                self.faults.update(map(one_line, entry.faults))
                self.longest_round = max(self.longest_round, entry.usage.seconds if entry.usage else 0)
                for result in entry.results:
                    if result.refusal in ("syntax", "rule"):
                        self._note_mistake(result.refusal, one_line(result.message[:200]))
        for sample in record.timeline:
            if sample.tick and sample.tick % MINUTE == 0:
                standing = sample.blue if colour == "blue" else sample.red
                forces = self.minutes[sample.tick // MINUTE]
                forces.battles += 1
                forces.army += standing.army
                forces.scrap += standing.scrap
                forces.income += standing.income
                forces.uplinks += standing.uplinks
                forces.units.update(standing.units)

    def _note_mistake(self, refusal: str, message: str) -> None:
        wording = re.sub(r"[0-9][0-9,]*", "0", message)
        if wording in self.mistakes or len(self.mistakes) < _MOST_MISTAKES:
            self.mistakes[wording] += 1
            self.examples[wording] = min((refusal, message), self.examples.get(wording, (refusal, message)))
