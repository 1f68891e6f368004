"""Asking a model once: within the budget, through a provider's passing faults, and on the log."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Final

import llm
from llm.logs import LogStore
from sqlite_utils import Database
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential, wait_random

from arena_core.errors import Paused
from arena_core.records.schema import SeatInfo, Spend
from arena_core.text import one_line
from llm_tools_battledrones.driver.budget import Budget
from llm_tools_battledrones.driver.ledger import Account, Charge
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.logs.queueing import Note, write_in_turn_async
from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.llm_log import log_answer
from llm_tools_battledrones.providers.outage import Outage

Keep = Callable[[Answer], Awaitable[None]]

BACKOFF: Final = wait_exponential(multiplier=0.25, max=60) + wait_random(0, 0.25)
ROUNDS_ADVISED: Final = 3  # the most, for a model whose window is full
REPLY_BYTES: Final = 8  # kept in the ledger for each token that a reply may have


class ProviderDown(Paused):
    """A provider refused for good, or failed for longer than `--retry-for`."""


class FullWindow(ProviderDown):
    """A model's earlier rounds no longer fit in its window. They would under this `context`."""

    def __init__(self, cause: str, context: str) -> None:
        super().__init__(cause)
        self.context = context


class RetryingClient:
    def __init__(
        self,
        seat: SeatInfo,
        budget: Budget,
        db: Database,
        note: Note | None = None,
        account: Account | None = None,
    ) -> None:
        self.configured = ConfiguredModel(seat)
        self.busy = asyncio.Lock()  # held from sending a request until its answer is kept
        self._budget = budget
        self._db = db
        self._note = note or (lambda text: None)
        self._account = account

    async def ask(
        self,
        messages: Sequence[llm.Message],
        tools: Sequence[llm.Tool] = (),
        cap: int | None = None,
        keep: Keep | None = None,
        round: int = 0,
    ) -> Answer:
        """The model's next answer. `keep` is given each one that was paid for, in place of logging it."""
        cap = cap or self.configured.settings.max_output_tokens
        timer = _RetryTimer(self._budget.limits.retry_for, self._note)
        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, Outage) and not error.lasting),
            wait=timer.wait,
            stop=timer.spent,
            before_sleep=timer.announce,
            reraise=True,
        )
        try:
            answer: Answer = await retrying(self._attempt, messages, tools, cap, keep or self._log, round)
        except Outage as outage:
            failed = "was refused" if outage.lasting else "kept failing"
            cause = f"a request to {one_line(self.configured.name)} {failed}: {outage}."
            remembered = self.configured.settings.rounds_remembered
            if outage.full_window and remembered != 0 and round:
                shown = min(round, remembered or round) // 2
                raise FullWindow(cause, f"last:{min(shown, ROUNDS_ADVISED)}" if shown else "fresh") from None
            raise ProviderDown(cause) from None
        if timer.since is not None:
            self._note(None)
        return answer

    async def _attempt(
        self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int, keep: Keep, round: int
    ) -> Answer:
        worst = self._budget.worst_case(self.configured, _most_tokens(messages, tools), cap)
        async with self._budget.afford(worst), self.busy:
            async with self._counted(round, worst) as charge:
                answer = await self._send(messages, tools, cap)
                self._read_bill(answer, charge)
            if charge.spend:
                await keep(answer)
        if answer.outage:
            raise answer.outage
        return answer

    @asynccontextmanager
    async def _counted(self, round: int, worst: Spend) -> AsyncIterator[Charge]:
        """A request counts at its worst case, from before it is sent until it is known to have cost less."""
        account = self._account
        charge = Charge(
            round=round, side=account.side if account else "blue", worst=worst if worst.input else None
        )
        if account:
            place = account.ledger.add(charge, account.keeps_replies * min(REPLY_BYTES * worst.output, 10**6))
        try:
            yield charge
        except Outage as outage:
            if not outage.maybe_billed:
                charge.worst = None
            raise
        finally:
            self._budget.pay(charge.spend, worst, unknown=charge.worst is not None)
            if account:
                account.ledger.settle(place, charge)
                await account.report(charge)

    def _read_bill(self, answer: Answer, charge: Charge) -> None:
        answer.spend.cost = self._budget.billed(self.configured, answer)
        if answer.metered:
            charge.worst = None
        if answer.metered or not answer.broken:
            charge.spend = answer.spend
        if self._account and self._account.keeps_replies and not answer.broken:
            charge.reply, charge.capped = answer.text, answer.capped

    async def _send(self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int) -> Answer:
        seconds, started = self._budget.limits.request_timeout, time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                answer = await self.configured.request(messages, tools, cap)
        except TimeoutError:
            raise Outage(f"no response within --request-timeout {seconds:g}", maybe_billed=True) from None
        answer.spend.seconds = round(time.monotonic() - started, 3)
        return answer

    async def _log(self, answer: Answer) -> None:
        store = LogStore(self._db)  # type: ignore[no-untyped-call]
        await write_in_turn_async(self._db, lambda: log_answer(store, answer), self._note)


def _most_tokens(messages: Sequence[llm.Message], tools: Sequence[llm.Tool]) -> int:
    """A token is at least a byte, and the JSON's own punctuation covers a provider's framing."""
    shown = [[tool.name, tool.description, tool.input_schema] for tool in tools]
    return len(json.dumps([shown, [message.to_dict() for message in messages]]))


class _RetryTimer:
    """When to try one request again. The time runs from its first failure, so that a hang is retried too."""

    def __init__(self, seconds: float, note: Callable[[str | None], None]) -> None:
        self.since: float | None = None
        self._seconds = seconds
        self._note = note

    def wait(self, state: RetryCallState) -> float:
        self.since = self.since or time.monotonic()
        return max(_outage(state).retry_after, min(BACKOFF(state), self._left()))

    def spent(self, state: RetryCallState) -> bool:
        return _outage(state).retry_after >= self._left()

    def announce(self, state: RetryCallState) -> None:
        self._note(f"retrying in {max(1, state.upcoming_sleep):.0f} s: {_outage(state)}")

    def _left(self) -> float:
        return self._seconds - (time.monotonic() - self.since if self.since else 0)


def _outage(state: RetryCallState) -> Outage:
    outage = state.outcome and state.outcome.exception()
    assert isinstance(outage, Outage)
    return outage
