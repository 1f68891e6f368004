"""Asking a model once: within the budget, through a provider's passing faults, and on the log."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Final

import llm
from llm.logs import LogStore
from sqlite_utils import Database
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential, wait_random

from arena_core.errors import Paused
from arena_core.records.schema import SeatInfo, Spend
from arena_core.text import one_line
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.outage import Outage

Keep = Callable[[Answer], Awaitable[None]]

BACKOFF: Final = wait_exponential(multiplier=0.25, max=60) + wait_random(0, 0.25)


class ProviderDown(Paused):
    """A provider refused for good, or failed for longer than `--retry-for`."""


class RetryingClient:
    def __init__(
        self, seat: SeatInfo, budget: Budget, db: Database, note: Callable[[str | None], None] | None = None
    ) -> None:
        self.configured = ConfiguredModel(seat)
        self.busy = asyncio.Lock()  # held from sending a request until its answer is kept
        self._budget = budget
        self._store = LogStore(db)  # type: ignore[no-untyped-call]
        self._note = note or (lambda text: None)

    async def ask(
        self,
        messages: Sequence[llm.Message],
        tools: Sequence[llm.Tool] = (),
        cap: int | None = None,
        keep: Keep | None = None,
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
            answer: Answer = await retrying(self._attempt, messages, tools, cap, keep or self._log)
        except Outage as outage:
            failed = "was refused" if outage.lasting else "kept failing"
            raise ProviderDown(f"a request to {one_line(self.configured.name)} {failed}: {outage}.") from None
        if timer.since is not None:
            self._note(None)
        return answer

    async def _attempt(
        self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int, keep: Keep
    ) -> Answer:
        budget, configured = self._budget, self.configured
        worst = (
            budget.worst_case(configured, _most_tokens(messages, tools), cap) if budget.capped else Spend()
        )
        async with budget.afford(worst), self.busy:
            started = time.monotonic()
            answer = await self._send(messages, tools, cap)
            spend = answer.spend
            spend.seconds = round(time.monotonic() - started, 3)
            known = answer.metered or configured.name == FREE
            spend.cost = budget.cost(configured, spend) if known else None
            if known or not answer.broken:
                budget.pay(spend, at_most=spend if known else worst)
                await keep(answer)
        if answer.outage:
            raise answer.outage
        return answer

    async def _send(self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int) -> Answer:
        seconds = self._budget.limits.request_timeout
        try:
            async with asyncio.timeout(seconds):
                return await self.configured.request(messages, tools, cap)
        except TimeoutError:
            raise Outage(f"no response within --request-timeout {seconds:g}", maybe_billed=True) from None

    async def _log(self, answer: Answer) -> None:
        log_answer(self._store, answer)


def log_answer(store: LogStore, answer: Answer, thread: str | None = None) -> None:
    """Write an answer to llm's tables. Its own response may be unfinished, or hold what SQLite refuses."""
    sent = answer.response
    said: Any = {"id": sent.id, "messages": [message.to_dict() for message in answer.messages]}
    logged = llm.Response.from_dict(said, model=sent.model)  # type: ignore[arg-type]
    logged.prompt, logged.response_json = sent.prompt, answer.raw or None
    logged.resolved_model = sent.resolved_model
    logged.set_usage(input=sent.input_tokens, output=sent.output_tokens, details=sent.token_details)
    took = timedelta(seconds=answer.spend.seconds)
    with store.db.atomic():
        store.log(logged, thread)
        store.db.execute(
            "update turns set duration_ms = ?, datetime_utc = ? where id = ?",
            [took // timedelta(milliseconds=1), (datetime.now(UTC) - took).isoformat(), sent.id],
        )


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
