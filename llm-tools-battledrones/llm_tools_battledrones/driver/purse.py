"""One command's money: what a response costs, and whether the next request can be afforded."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from arena_core.errors import BadInput
from arena_core.match.record import Record, SeatInfo, Spend, Usage
from arena_core.text import dollars, one_line
from arena_server.exits import Paused
from llm_tools_battledrones.driver.flags import Terms
from llm_tools_battledrones.driver.seated import Seated

FREE: Final = "cadet"

# The tokens that an estimate assumes: the fixed prefix, an observation, a response, and what is kept of it.
PREFIX, OBSERVATION, OUTPUT, KEPT = 5500, 600, 1000, 300


class OutOfMoney(Paused):
    """The next request might pass `--max-cost` or `--max-tokens`."""


class Purse:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.spent = Usage()
        self._charged = Usage()  # as `spent`, but with the worst case of a response that reported no usage
        self._in_flight: list[Spend] = []  # the worst case of each
        self._landed = asyncio.Condition()

    def check(self, *seats: SeatInfo) -> None:
        """Refuse a cost cap that could not be kept."""
        for seat in seats:
            capped = seat.kind == "model" and self.terms.max_cost is not None
            if capped and self.cost(Seated(seat), Spend()) is None:
                raise BadInput(
                    f"--max-cost needs a price for {one_line(seat.player)}, and none is listed; "
                    "give one with --prices FILE, or use --max-tokens."
                )

    def cost(self, seated: Seated, spend: Spend) -> float | None:
        if seated.name == FREE:
            return 0.0
        costs = (self.terms.prices.cost(name, spend) for name in seated.names)
        return next((cost for cost in costs if cost is not None), None)

    @property
    def capped(self) -> bool:
        return self.terms.max_cost is not None or self.terms.max_tokens is not None

    def worst_case(self, seated: Seated, input: int, output: int) -> Spend:
        if seated.name == FREE:
            return Spend()
        # Writing to a cache can cost more than plain input.
        ways = [Spend(input=input, output=output, cache_write=written) for written in (0, input)]
        return Spend(input=input, output=output, cost=max(self.cost(seated, way) or 0 for way in ways))

    @asynccontextmanager
    async def afford(self, worst: Spend) -> AsyncIterator[None]:
        """Hold back enough for a request. If only those in flight stand in its way, wait for them."""
        async with self._landed:
            while shortfall := self._shortfall(worst):
                if not self._in_flight:
                    raise OutOfMoney(shortfall)
                await self._landed.wait()
            self._in_flight.append(worst)
        try:
            yield
        finally:
            self._in_flight.remove(worst)
            async with self._landed:
                self._landed.notify_all()

    def pay(self, spend: Spend, at_most: Spend) -> None:
        self.spent.add(spend)
        self._charged.add(at_most)

    def _shortfall(self, worst: Spend) -> str | None:
        spends = [self._charged, worst, *self._in_flight]
        most, used = self.terms.max_cost, self._charged
        if most is not None and sum(spend.cost or 0 for spend in spends) > most:
            could = f"the next request could cost {dollars(worst.cost)}"
            if (worst.cost or 0) > most:
                return f"{could}, more than all of --max-cost {most:g}, so raise that to go on."
            return f"{could}, with {dollars(used.cost)} of --max-cost {most:g} spent."
        most = self.terms.max_tokens
        if most is not None and sum(spend.input + spend.output for spend in spends) > most:
            could = f"the next request could take {worst.input + worst.output:,} tokens"
            if worst.input + worst.output > most:
                return f"{could}, more than all of --max-tokens {most}, so raise that to go on."
            return f"{could}, with {used.input + used.output:,} of --max-tokens {most} used."
        return None

    def estimate(self, record: Record) -> str:
        """What each model would cost if the battle went on to its time limit."""
        rounds = record.rounds - record.tick // record.round + (not record.openers)
        models = [Seated(seat) for seat in record.seats.values() if seat.kind == "model"]
        if not (paid := [seated for seated in models if seated.name != FREE]):
            return (
                f"{FREE} is a rule-based stand-in, not a language model, and costs nothing." if models else ""
            )
        costs = "; ".join(f"{one_line(seated.name)}, {self._guess(seated, rounds)}" for seated in paid)
        return f"Estimate for {rounds} rounds of up to {OUTPUT:,} output tokens: {costs}."

    def _guess(self, seated: Seated, rounds: int) -> str:
        remembered = seated.settings.rounds_remembered
        history = (OBSERVATION + KEPT) * (rounds // 2 if remembered is None else min(remembered, rounds // 2))
        output = min(OUTPUT, seated.settings.max_output_tokens)
        cached = PREFIX + (history if remembered is None else 0)
        spend = Spend(input=PREFIX + history + OBSERVATION, cached=cached, output=output)
        cost = self.cost(seated, spend)
        tokens = f"{rounds * (spend.input + spend.output):,} tokens"
        return f"about {tokens} at an unknown price" if cost is None else f"about {dollars(rounds * cost)}"
