"""One command's money: what a response costs, and whether the next request can be afforded."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from arena_core.errors import BadInput, Paused
from arena_core.records.schema import Record, SeatInfo, Spend, Usage
from arena_core.text import dollars, one_line
from llm_tools_battledrones.driver.flags import Limits
from llm_tools_battledrones.driver.model import ConfiguredModel

FREE: Final = "cadet"

# The tokens that an estimate assumes: the fixed prefix, an observation, a response, and what is kept of it.
PREFIX, OBSERVATION, OUTPUT, KEPT = 5500, 600, 1000, 300


class OutOfMoney(Paused):
    """The next request might pass `--max-cost` or `--max-tokens`."""


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.spent = Usage()
        self._charged = Usage()  # as `spent`, but with the worst case of a response that reported no usage
        self._in_flight: list[Spend] = []  # the worst case of each
        self._landed = asyncio.Condition()

    def check(self, *seats: SeatInfo) -> None:
        """Refuse a cost cap that could not be kept."""
        for seat in seats:
            capped = seat.kind == "model" and self.limits.max_cost is not None
            if capped and self.cost(ConfiguredModel(seat), Spend()) is None:
                raise BadInput(
                    f"--max-cost needs a price for {one_line(seat.player)}, and none is listed; "
                    "give one with --prices FILE, or use --max-tokens."
                )

    def cost(self, configured: ConfiguredModel, spend: Spend) -> float | None:
        if configured.name == FREE:
            return 0.0
        costs = (self.limits.prices.cost(name, spend) for name in configured.names)
        return next((cost for cost in costs if cost is not None), None)

    @property
    def capped(self) -> bool:
        return self.limits.max_cost is not None or self.limits.max_tokens is not None

    def worst_case(self, configured: ConfiguredModel, input: int, output: int) -> Spend:
        if configured.name == FREE:
            return Spend()
        # Writing to a cache can cost more than plain input.
        ways = [Spend(input=input, output=output, cache_write=written) for written in (0, input)]
        return Spend(input=input, output=output, cost=max(self.cost(configured, way) or 0 for way in ways))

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
        most, used = self.limits.max_cost, self._charged
        if most is not None and sum(spend.cost or 0 for spend in spends) > most:
            could = f"the next request could cost {dollars(worst.cost)}"
            if (worst.cost or 0) > most:
                return f"{could}, more than all of --max-cost {most:g}, so raise that to go on."
            return f"{could}, with {dollars(used.cost)} of --max-cost {most:g} spent."
        most = self.limits.max_tokens
        if most is not None and sum(spend.input + spend.output for spend in spends) > most:
            could = f"the next request could take {worst.input + worst.output:,} tokens"
            if worst.input + worst.output > most:
                return f"{could}, more than all of --max-tokens {most}, so raise that to go on."
            return f"{could}, with {used.input + used.output:,} of --max-tokens {most} used."
        return None

    def estimate(self, record: Record) -> str:
        """What each model would cost if the battle went on to its time limit."""
        rounds = record.rounds - record.tick // record.round + (not record.openers)
        models = [ConfiguredModel(seat) for seat in record.seats.values() if seat.kind == "model"]
        if not (paid := [configured for configured in models if configured.name != FREE]):
            return (
                f"{FREE} is a rule-based stand-in, not a language model, and costs nothing." if models else ""
            )
        costs = "; ".join(
            f"{one_line(configured.name)}, {self._guess(configured, rounds)}" for configured in paid
        )
        return f"Estimate for {rounds} rounds of up to {OUTPUT:,} output tokens: {costs}."

    def _guess(self, configured: ConfiguredModel, rounds: int) -> str:
        remembered = configured.settings.rounds_remembered
        history = (OBSERVATION + KEPT) * (rounds // 2 if remembered is None else min(remembered, rounds // 2))
        output = min(OUTPUT, configured.settings.max_output_tokens)
        cached = PREFIX + (history if remembered is None else 0)
        spend = Spend(input=PREFIX + history + OBSERVATION, cached=cached, output=output)
        cost = self.cost(configured, spend)
        tokens = f"{rounds * (spend.input + spend.output):,} tokens"
        return f"about {tokens} at an unknown price" if cost is None else f"about {dollars(rounds * cost)}"
