"""What came back from a request, in one form for every provider."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Final

import llm
from llm.parts import Part, ReasoningPart, TextPart, ToolCallPart

from arena_core.prompts.calls import RAW
from arena_core.records.schema import Spend
from arena_core.text import printable
from llm_tools_battledrones.providers.outage import Outage

AnyResponse = llm.Response | llm.AsyncResponse
DEEPEST: Final = 40
LONGEST: Final = 1_000_000  # characters in a reply: about twice what any model can write at once
KEPT_OF_LONGER: Final = 2000


@dataclass
class Answer:
    """One response. Once `made_safe`, all its text can be stored and shown."""

    response: AnyResponse
    messages: list[llm.Message] = field(default_factory=list)
    spend: Spend = field(default_factory=Spend)
    raw: dict[str, Any] = field(default_factory=dict)
    capped: bool = False  # it stopped at the token cap, or was longer than LONGEST
    garbled: bool = False  # it held a call that the provider could not read
    outage: Outage | None = None  # why it is no answer, though it may have been billed
    price: float | None = None  # in dollars, if the provider says what it billed
    price_context: dict[str, str] = field(default_factory=dict)  # as genai-prices takes it

    @property
    def turn(self) -> str:
        """Its id in the log database."""
        return self.response.id

    @property
    def parts(self) -> list[Part]:
        return [part for message in self.messages for part in message.parts]

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts if isinstance(part, TextPart))

    @property
    def calls(self) -> list[llm.ToolCall]:
        return [
            llm.ToolCall(part.name, part.arguments, part.tool_call_id)
            for part in self.parts
            if isinstance(part, ToolCallPart) and not part.server_executed
        ]

    @property
    def metered(self) -> bool:
        """Whether its tokens are known. No request is empty, so a count of zero means that nobody counted."""
        return self.spend.input > 0

    @property
    def broken(self) -> bool:
        return self.outage is not None

    def made_safe(self) -> "Answer":
        if sum(map(_length, self.parts)) >= LONGEST:
            start = llm.assistant(printable(self.text[:KEPT_OF_LONGER]))
            return replace(self, messages=[start], raw={}, capped=True)
        messages = [
            llm.Message(message.role, list(map(_safe_part, message.parts)), message.provider_metadata)
            for message in self.messages
            if message.parts
        ]
        return replace(self, messages=messages, raw=safe(self.raw))


def tokens(input: Any, output: Any, cached: Any = 0, cache_write: Any = 0) -> Spend:
    """A provider's counts, any of which may be missing. `input` includes the last two."""
    counts = {"input": input, "output": output, "cached": cached, "cache_write": cache_write}
    return Spend(**{name: max(0, int(count or 0)) for name, count in counts.items()})


def safe(value: Any, depth: int = 0) -> Any:
    """JSON data that SQLite, a terminal and a strict parser all take."""
    if depth > DEEPEST:
        return "..."
    if isinstance(value, dict):
        return {printable(str(key)): safe(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [safe(item, depth + 1) for item in value]
    if isinstance(value, str) or (isinstance(value, float) and not math.isfinite(value)):
        return printable(str(value)[:LONGEST])
    return value


def _length(part: Part) -> int:
    if isinstance(part, ToolCallPart):
        with suppress(RecursionError):
            return len(str(part.name)) + len(str(part.arguments))
    return len(getattr(part, "text", ""))


def _safe_part(part: Part) -> Part:
    """The part, with all that its provider wants handed back."""
    if isinstance(part, ReasoningPart) and part.provider_metadata:  # It may be signed, so it must not change.
        return replace(part, text=part.text.encode(errors="backslashreplace").decode())
    if not isinstance(part, ToolCallPart):
        return Part.from_dict(safe(part.to_dict()))
    arguments = safe({} if part.arguments is None else part.arguments)
    return replace(
        part,
        name=printable(str(part.name or "unnamed")),
        arguments=arguments if isinstance(arguments, dict) else {RAW: json.dumps(arguments)},
        tool_call_id=safe(part.tool_call_id),
    )
