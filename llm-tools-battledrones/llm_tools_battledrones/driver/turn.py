"""One seat's round: carrying out what the model calls, and dealing with its faults."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, Final, Protocol

import httpx2
import llm
from llm.parts import ToolResultPart

from arena_core.errors import BadInput
from arena_core.prompts.calls import MOST_VALUES, RAW, calls_in, plain_arguments, tool_named
from arena_core.prompts.reminders import REMINDERS, TEXT_REMINDERS
from arena_core.prompts.tools import ENDS_ROUND, TOOLS, tools_of
from llm_tools_battledrones.driver.flags import ModelSettings
from llm_tools_battledrones.providers.answer import Answer, safe

PREFIX: Final = "BattleDrones_"
OFFERED: Final = [name for name in TOOLS if name != "briefing"]  # That one is in the system prompt.
# Providers refuse a request whose cap leaves no room to think.
FEWEST_TOKENS: Final = 1100


class SeatRoutes(Protocol):
    async def post(self, route: str, arguments: dict[str, Any] | None = None) -> httpx2.Response: ...


def offered_tools(settings: ModelSettings, revision: int) -> list[llm.Tool]:
    """Without their implementations, through which llm would log the seat's token."""
    tools = [tools_of(revision)[name] for name in OFFERED] if settings.calls == "tools" else []
    return [llm.Tool(PREFIX + tool.name, tool.description, tool.schema) for tool in tools]


class ModelTurn:
    """A model is told of each kind of fault once. The same kind in a later response ends its turn."""

    def __init__(
        self,
        settings: ModelSettings,
        seat: SeatRoutes,
        round: int,
        count: Callable[[str], Awaitable[object]],
        log: Callable[[str, llm.ToolCall, str], None],
    ) -> None:
        self.tokens_left = settings.max_output_tokens
        self.ended = False  # by the model
        self.given_up = False
        self.usable = False  # whether any call reached the game
        self._fewest_tokens = min(FEWEST_TOKENS, settings.max_output_tokens // 4)
        self._calls_left = settings.tool_calls
        self._reminders = REMINDERS | (TEXT_REMINDERS if settings.calls == "text" else {})
        self._seat = seat
        self._round = round
        self._count = count
        self._log = log
        self._faults: set[str] = set()
        self._told: set[str] = set()  # the faults of earlier responses
        self._batches: Counter[str] = Counter()

    async def take(self, answer: Answer) -> list[llm.Message]:
        """Carry out an answer's calls in the order written, and return what the model is told."""
        self._told = set(self._faults)
        self.tokens_left -= answer.spend.output
        calls = answer.calls or _written_calls(answer.text)
        # Faults are counted first, because a call may end the round that they belong to.
        reminder = await self._fault(fault) if (fault := _fault_of(answer, calls)) else None
        batch = json.dumps([(call.name, call.arguments) for call in calls])
        self._batches[batch] += 1
        results = []
        for call in calls:
            looping = self._batches[batch] > 2
            result = await self._fault("loop") if looping else await self._carry_out(call, answer.capped)
            self._log(answer.turn, call, result)
            results.append(ToolResultPart(call.name, result, call.tool_call_id))
        if not self.ended and self.tokens_left < self._fewest_tokens:
            self.given_up = True
            if not answer.capped:
                await self._fault("budget")
        self.given_up |= "budget" in self._told
        words = [reminder] if reminder and not (self.ended or self.given_up) else []
        if answer.calls:
            return [llm.tool_message(results), *map(llm.user, words)]
        # A provider takes a tool's result only for a call that it has seen.
        words = [*(result.output for result in results), *words]
        return [llm.user("\n".join(words))] if words else []

    async def _carry_out(self, call: llm.ToolCall, capped: bool) -> str:
        if self.ended:
            return REMINDERS["late"]
        tool = tool_named(call.name)
        if tool is None or tool not in OFFERED:
            names = ", ".join(PREFIX + name for name in OFFERED)
            return (await self._fault("unknown_tool")).format(tools=names)
        arguments = safe(plain_arguments(tool, call.arguments))
        if RAW in arguments:
            return self._reminders["bad_json"] if capped else await self._fault("bad_json")
        if tool not in ENDS_ROUND and self._calls_left <= 0:
            return await self._fault("budget")
        if tool in ENDS_ROUND and "bad_json" in self._faults - self._told:
            return REMINDERS["held"]
        try:
            result = await self.send(tool, arguments)
            self.usable = True
            if self.ended:
                return result
        except BadInput as refusal:
            result = f"Error: {refusal}"
            await self._note("bad_arguments")
        # An end_round that ended nothing is not free, or it could go on for ever.
        self._calls_left -= 1
        if self._calls_left < 0:
            await self._fault("budget")
        return result

    async def send(self, tool: str, arguments: dict[str, Any]) -> str:
        """Make a call for this turn's round, without waiting for the next."""
        ends_round = tool in ENDS_ROUND
        ours = {"round": self._round} if ends_round or tool == "orders" else {}
        response = await self._seat.post(tool, arguments | ours | ({"wait": False} if ends_round else {}))
        if ends_round or tool == "observe":
            self._round = int(response.headers["Battle-Round"])
        self.ended = ends_round and response.headers["Battle-Turn"] != "open"
        return response.text

    async def _fault(self, fault: str) -> str:
        self.given_up |= fault in self._told
        await self._note(fault)
        return self._reminders[fault]

    async def _note(self, fault: str) -> None:
        if fault not in self._faults:
            self._faults.add(fault)
            await self._count(fault)


def _written_calls(text: str) -> list[llm.ToolCall]:
    calls = calls_in(text)[:MOST_VALUES]
    return [llm.ToolCall(safe(PREFIX * (name in TOOLS) + name), safe(given)) for name, given in calls]


def _fault_of(answer: Answer, calls: list[llm.ToolCall]) -> str | None:
    """What is wrong with an answer as a whole."""
    if answer.capped:
        return "cut_off"
    if calls:
        return None
    if answer.garbled:
        return "bad_json"
    return "no_tool_call" if answer.text.strip() else "empty_reply"
