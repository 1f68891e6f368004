"""One command's money: what a response costs, and whether the next request can be afforded."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Final

from arena_core.analysis.prices import Price
from arena_core.contests.cap import Cap
from arena_core.errors import BadInput, Paused
from arena_core.records.schema import SeatInfo, Spend, Usage
from arena_core.text import counted, one_line
from llm_tools_battledrones.driver.flags import Limits
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.providers.answer import Answer

FREE: Final = "cadet"


class OutOfMoney(Paused):
    """The next request might pass `--max-cost` or `--max-tokens`."""

    at_cap = True

    def __init__(self, cause: str, wanted: Spend) -> None:
        super().__init__(cause)
        self.wanted = wanted


def added(spends: Iterable[Spend]) -> Spend:
    """The tokens of them all, and as much of their cost as is known."""
    total = Spend()
    for spend in spends:
        total.input += spend.input
        total.output += spend.output
        total.cost = (total.cost or 0) + (spend.cost or 0)
    return total


class Budget:
    def __init__(self, limits: Limits, share: Sequence[Cap] = ()) -> None:
        """A `share` takes the place of the limits' own caps."""
        self.limits = limits
        self._share = share
        self.typed_prices: dict[str, Price] = {}  # those of the seat setting `price`, by model
        self.spent = Usage()
        self.possibly_spent = Usage()  # the worst cases of the requests that reported no usage
        self.charged = Spend()  # both of those, which is what counts against a cap
        self.unanswered = 0  # requests that may have been billed, and brought nothing
        self.margin = Spend()  # by how much the last reply fell short of its worst case
        self._in_flight: list[Spend] = []  # the worst case of each
        self._landed = asyncio.Condition()
        self._markups: dict[str, float] = {}  # by model: the most that was billed for a listed dollar

    def check(self, *seats: SeatInfo, setting: str | None = None) -> None:
        """Refuse a cost cap that could not be kept. `setting` is what to type before a price."""
        for seat in seats:
            capped = seat.kind == "model" and self.limits.max_cost is not None
            if capped and self.cost(ConfiguredModel(seat), Spend()) is None:
                name = one_line(seat.player)
                example = f"{setting or name + ',price='}2/8"
                raise BadInput(
                    f"--max-cost needs a price for {name}, and none is listed; give the dollars for a "
                    f"million input and output tokens, as in `{example}`, or use --prices FILE or "
                    "--max-tokens."
                )

    def cost(
        self, configured: ConfiguredModel, spend: Spend, context: dict[str, str] | None = None
    ) -> float | None:
        """At the user's price or the listed one, in the tier that was asked for unless `context` has one."""
        if configured.name == FREE:
            return 0.0
        prices, context = self.limits.prices, configured.price_context if context is None else context
        names = sorted(configured.names, key=lambda name: prices.own_price(name) is None)
        costs = (prices.cost(name, spend, context) for name in names)
        return next((cost for cost in costs if cost is not None), None)

    def billed(self, configured: ConfiguredModel, answer: Answer) -> float | None:
        """What an answer cost. If that is more than was expected, later worst cases allow for it."""
        if not answer.metered and configured.name != FREE:
            return answer.price
        cost = (
            self.cost(configured, answer.spend, answer.price_context)
            if answer.price is None
            else answer.price
        )
        if cost and (expected := self.cost(configured, answer.spend)):
            self._markups[configured.name] = max(self._markups.get(configured.name, 1), cost / expected)
        return cost

    def worst_case(self, configured: ConfiguredModel, input: int, output: int) -> Spend:
        if configured.name == FREE:
            return Spend()
        # Writing to a cache can cost more than plain input.
        ways = [Spend(input=input, output=output, cache_write=written) for written in (0, input)]
        costs = [cost for way in ways if (cost := self.cost(configured, way)) is not None]
        cost = max(costs) * self._markups.get(configured.name, 1) if costs else None
        return Spend(input=input, output=output, cost=cost)

    @asynccontextmanager
    async def afford(self, worst: Spend) -> AsyncIterator[None]:
        """Hold back enough for a request. If only those in flight stand in its way, wait for them."""
        async with self._landed:
            while self._in_flight and not self.fits(worst, *self._in_flight):
                await self._landed.wait()
            self.insist(worst, "the next request could")
            self._in_flight.append(worst)
        try:
            yield
        finally:
            self._in_flight.remove(worst)
            async with self._landed:
                self._landed.notify_all()

    def pay(self, spend: Spend | None, worst: Spend, unknown: bool) -> None:
        """Count a request by its reply, if one came, and at its worst case if its bill is `unknown`."""
        if spend:
            self.spent.add(spend)
        if unknown:
            self.possibly_spent.add(worst)
            self.unanswered += spend is None
        if charge := worst if unknown else spend:
            self.charged = added([self.charged, charge])
            self.margin = less(worst, charge)

    def fits(self, *more: Spend) -> bool:
        return all(cap.holds(self.charged, *more) for cap in self.caps())

    def insist(self, wanted: Spend, subject: str) -> None:
        """Raise OutOfMoney unless this much more fits. `subject` starts the sentence, up to its verb."""
        for cap in self.caps():
            if cap.holds(self.charged, wanted):
                continue
            cause = f"{subject} {'cost' if cap.in_dollars else 'take'} {cap.words(cap.of(wanted))}"
            if not cap.holds(wanted):
                raise OutOfMoney(f"{cause}, more than all of {cap.flag}, so raise that to go on.", wanted)
            cause += f", with {cap.words(cap.of(self.charged))} of {cap.flag} spent"
            if requests := self.possibly_spent.responses:
                worst = cap.words(cap.of(self.possibly_spent))
                cause += (
                    f" or possibly spent: that takes the worst case, {worst}, "
                    f"of {counted(requests, 'request')} that reported no usage"
                )
            advice = "; if replies are only slow, raise --request-timeout" if self.unanswered else ""
            raise OutOfMoney(f"{cause}{advice}.", wanted)

    def caps(self) -> Iterator[Cap]:
        if self._share:
            yield from self._share
            return
        if (most := self.limits.max_cost) is not None:
            yield Cap(f"--max-cost {most:g}", most, in_dollars=True)
        if (most := self.limits.max_tokens) is not None:
            yield Cap(f"--max-tokens {most}", most, in_dollars=False)

    @property
    def capped(self) -> bool:
        return any(self.caps())


def less(whole: Spend, part: Spend) -> Spend:
    """What is left of one amount after another, and never below nothing."""
    tokens = whole.input + whole.output - part.input - part.output
    return Spend(input=max(0, tokens), cost=max(0, (whole.cost or 0) - (part.cost or 0)))
