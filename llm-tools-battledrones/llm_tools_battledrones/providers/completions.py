"""OpenAI's chat completions format, as the many servers that copy it spell it."""

import json
import re
from collections.abc import Sequence
from typing import Any, Final

import llm
from llm.parts import Part, ReasoningPart, TextPart, ToolCallPart

from arena_core.prompts.calls import RAW
from arena_core.prompts.reminders import REMINDERS
from arena_core.records.schema import Spend
from llm_tools_battledrones.providers.answer import Answer, AnyResponse, safe, tokens
from llm_tools_battledrones.providers.outage import cut_short, from_body, window_filled

# In a part's metadata: what its server wants back with it.
ECHO: Final = "echo"
_REASONING_KEYS: Final = ("reasoning_content", "reasoning", "reasoning_text")
# Some templates end the prompt with the opening tag, so the reply has only the closing one.
_THINKING = re.compile(
    r"\s*+(?:<think(?:ing)?>|\[THINK\])?(.*?)(?:</think(?:ing)?>|\[/THINK\])\s*", re.DOTALL
)


def read_completion(response: AnyResponse) -> Answer | None:
    """The answer in a response's own JSON, of which llm reads only part. None if it holds no answer."""
    raw = response.response_json or {}
    choice = (raw.get("choices") or [{}])[0]
    if not (finish := choice.get("finish_reason")):
        return None
    parts = _parts(choice.get("message") or {}, response.id)
    answer = Answer(response, [llm.Message("assistant", parts)], read_usage(response), raw)
    answer.capped = finish in ("length", "max_tokens")
    if finish == "model_length":
        answer.outage = window_filled()
    elif finish in ("error", "abort", "insufficient_system_resource"):
        answer.outage = from_body(choice) if choice.get("error") else cut_short()
    return answer


def read_usage(response: AnyResponse) -> Spend:
    """The tokens in a response of either of OpenAI's formats. llm's own counts are corrected too."""
    usage = dict((response.response_json or {}).get("usage") or {})
    input = usage.pop("prompt_tokens", 0) or usage.pop("input_tokens", 0)
    output = usage.pop("completion_tokens", 0) or usage.pop("output_tokens", 0)
    if input:  # xAI and Google bill for reasoning, but count it only in the total.
        output = max(output, usage.pop("total_tokens", 0) - input)
    within = usage.get("prompt_tokens_details") or usage.get("input_tokens_details") or {}
    beside = ("cached_tokens", "prompt_cache_hit_tokens", "num_cached_tokens", "cache_read_input_tokens")
    cached = within.get("cached_tokens") or next(filter(None, map(usage.get, beside)), 0)
    written = within.get("cache_write_tokens") or usage.get("cache_creation_input_tokens")
    spend = tokens(input, output, cached, written)
    if spend.input:
        response.set_usage(input=spend.input, output=spend.output, details=safe(usage) or None)
    return spend


def with_bridges(messages: Sequence[llm.Message]) -> list[llm.Message]:
    """Mistral's models take no user message straight after a tool's result, so a word goes between."""
    bridged: list[llm.Message] = []
    for message in messages:
        if bridged and (bridged[-1].role, message.role) == ("tool", "user"):
            bridged.append(llm.assistant(REMINDERS["bridge"]))
        bridged.append(message)
    return bridged


def _parts(message: dict[str, Any], turn: str) -> list[Part]:
    content = message.get("content") or ""
    text, thought = _text(content), _text(content, "thinking")
    if tagged := _THINKING.match(text):
        thought, text = thought + tagged[1].strip(), text[tagged.end() :]
    elif text.lstrip().startswith("<think>"):  # It was cut off while thinking.
        thought, text = thought + text.lstrip().removeprefix("<think>"), ""
    keys = [key for key in _REASONING_KEYS if isinstance(message.get(key), str)]
    thought = next(filter(None, map(message.get, keys)), thought)
    echo = {key: safe(message[key]) for key in (*keys[:1], "reasoning_details") if key in message}
    parts: list[Part] = []
    if thought or echo:
        parts.append(ReasoningPart(safe(thought), provider_metadata={ECHO: echo} if echo else None))
    if text := text or message.get("refusal") or "":
        parts.append(TextPart(str(text)))
    ids: set[str] = set()
    for number, call in enumerate(message.get("tool_calls") or []):
        function, id = call.get("function") or {}, str(call.get("id") or "")
        ids.add(id := id if id and id not in ids else f"{turn[-6:]}{number:03}")  # Mistral wants nine.
        # Gemini signs a call here.
        signed = {ECHO: {"extra_content": safe(call["extra_content"])}} if "extra_content" in call else None
        arguments = _parse(function.get("arguments") or {})
        parts.append(ToolCallPart(function.get("name", ""), arguments, id, provider_metadata=signed))
    return parts


def _text(content: Any, kind: str = "text") -> str:
    """The text of one kind in a message's content, which is a string or a list of chunks."""
    if not isinstance(content, list):
        return str(content) if kind == "text" else ""
    return "".join(_text(chunk.get(kind) or "") for chunk in content if chunk.get("type") == kind)


def _parse(arguments: Any) -> Any:
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return {RAW: arguments}
