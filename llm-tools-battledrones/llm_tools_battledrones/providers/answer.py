"""What came back from a request, in one form. What differs between llm's plugins on the way in is here."""

import json
import math
from dataclasses import dataclass, field, replace
from typing import Any, Final

import llm
from llm.parts import Part, ReasoningPart, TextPart, ToolCallPart

from arena_core.records.schema import Spend
from arena_core.text import printable

AnyResponse = llm.Response | llm.AsyncResponse
RAW: Final = "_raw"  # llm's own key for arguments that were not JSON
DEEPEST: Final = 40


@dataclass
class Answer:
    """One response. All its text is safe to store and to show."""

    response: AnyResponse
    messages: list[llm.Message]
    calls: list[llm.ToolCall]
    spend: Spend
    capped: bool = False  # it stopped at the token cap
    broken: bool = False  # the provider stopped before the model did
    garbled: bool = False  # it held arguments that were not JSON, and the rest is lost
    raw: dict[str, Any] = field(default_factory=dict)

    @property
    def turn(self) -> str:
        """Its id in the log database."""
        return self.response.id

    @property
    def text(self) -> str:
        return "".join(part.text for said in self.messages for part in said.parts if type(part) is TextPart)

    @property
    def metered(self) -> bool:
        return self.response.input_tokens is not None or self.response.output_tokens is not None


def read_answer(response: AnyResponse, messages: list[llm.Message]) -> Answer:
    """The answer in a response that llm has read without complaint."""
    parts = [part for message in messages for part in message.parts if type(part) is ToolCallPart]
    # Anthropic's client completes arguments that break off, which could give an order that was never meant.
    unread = {(part.tool_call_id, part.name): part.arguments for part in parts if _is_raw(part.arguments)}
    calls = [
        _call(call.name, unread.get((call.tool_call_id, call.name), call.arguments), call.tool_call_id)
        for call in response.tool_calls_or_raise()
    ]
    return _answer(response, [_safe_message(message, calls) for message in messages], calls)


def salvage_answer(response: AnyResponse, error: Exception) -> Answer | None:
    """The answer in a response that llm raised on, if the model did answer; None if the provider failed."""
    raw = response.response_json or {}
    if raw.get("stop_reason") == "refusal":
        return _answer(response, [], [])
    if "Unable to parse tool parameter JSON" in str(error):  # All that Anthropic's client leaves of it.
        return Answer(response, [], [], Spend(), garbled=True)
    choice = (raw.get("choices") or [{}])[0]
    if not choice.get("finish_reason") or not (message := choice.get("message")):
        return None
    if usage := dict(raw.get("usage") or {}):
        tokens = usage.pop("prompt_tokens", 0), usage.pop("completion_tokens", 0)
        response.set_usage(input=tokens[0], output=tokens[1], details=usage)
    calls = []
    for number, call in enumerate(message.get("tool_calls") or []):
        function, id = call.get("function", {}), call.get("id") or f"call_{response.id}_{number}"
        calls.append(_call(function.get("name"), _parse(function.get("arguments") or "{}"), id))
    said = llm.assistant(*filter(None, [str(message.get("content") or "")]), *map(_part, calls))
    return _answer(response, [_safe_message(said, calls)], calls)


def safe(value: Any, depth: int = 0) -> Any:
    """JSON data that SQLite, a terminal and a strict parser all take."""
    if depth > DEEPEST:
        return "..."
    if isinstance(value, dict):
        return {printable(str(key)): safe(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [safe(item, depth + 1) for item in value]
    if isinstance(value, str) or (isinstance(value, float) and not math.isfinite(value)):
        return printable(str(value))
    return value


def _answer(response: AnyResponse, messages: list[llm.Message], calls: list[llm.ToolCall]) -> Answer:
    raw = safe(response.response_json) if isinstance(response.response_json, dict) else {}
    first = (raw.get("choices") or raw.get("candidates") or [raw])[0]
    finish = str(
        first.get("finish_reason")
        or first.get("stop_reason")
        or first.get("finishReason")
        or (raw.get("incomplete_details") or {}).get("reason")
        or raw.get("status")
    ).lower()
    return Answer(
        response,
        [message for message in messages if message.parts],
        calls,
        _spend(response),
        capped=finish in ("length", "max_tokens", "max_output_tokens"),
        broken=finish in ("error", "failed", "cancelled") or raw.get("stop_reason", "") is None,
        raw=raw,
    )


def _spend(response: AnyResponse) -> Spend:
    details = response.token_details or {}
    # Anthropic counts what it read from the cache and wrote to it beside the input; OpenAI within it.
    read, written = (details.get(f"cache_{use}_input_tokens") or 0 for use in ("read", "creation"))
    within = details.get("prompt_tokens_details") or details.get("input_tokens_details") or {}
    counts = {
        "input": (response.input_tokens or 0) + (0 if within else read + written),
        "cached": within.get("cached_tokens") or read or details.get("cachedContentTokenCount") or 0,
        "cache_write": within.get("cache_write_tokens") or written,
        "output": response.output_tokens or 0,
    }
    return Spend(**{name: max(0, int(count)) for name, count in counts.items()})


def _parse(arguments: Any) -> Any:
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return {RAW: arguments}


def _is_raw(arguments: Any) -> bool:
    return isinstance(arguments, dict) and RAW in arguments


def _call(name: Any, arguments: Any, id: str | None) -> llm.ToolCall:
    arguments = safe({} if arguments is None else arguments)
    if not isinstance(arguments, dict):
        arguments = {RAW: json.dumps(arguments)}
    return llm.ToolCall(printable(str(name or "unnamed")), arguments, safe(id))


def _part(call: llm.ToolCall) -> ToolCallPart:
    return ToolCallPart(call.name, call.arguments, call.tool_call_id)


def _safe_message(message: llm.Message, calls: list[llm.ToolCall]) -> llm.Message:
    """The message with all that its provider wants handed back, and a part for exactly these calls."""
    ids = {call.tool_call_id for call in calls}
    parts: list[Part] = []
    for part in message.parts:
        if isinstance(part, ReasoningPart) and part.provider_metadata:  # Signed, so it must not change.
            text = part.text.encode(errors="backslashreplace").decode()
            parts.append(ReasoningPart(text, part.redacted, part.provider_metadata))
        elif not isinstance(part, ToolCallPart):
            parts.append(Part.from_dict(safe(part.to_dict())))
        elif safe(part.tool_call_id) in ids:
            call = _part(_call(part.name, part.arguments, part.tool_call_id))
            parts.append(replace(call, provider_metadata=part.provider_metadata))
    return llm.Message(message.role, parts, message.provider_metadata)
