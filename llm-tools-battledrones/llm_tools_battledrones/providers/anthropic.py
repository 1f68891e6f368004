"""Claude, through llm-anthropic."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

import llm

from llm_tools_battledrones.providers.answer import Answer, AnyResponse, tokens
from llm_tools_battledrones.providers.family import Family, without_reasoning
from llm_tools_battledrones.providers.outage import cut_short, window_filled


class Anthropic(Family):
    def set_up(self) -> None:
        _ask_once()
        if self.options.setdefault("cache", True):
            self.wrap("build_kwargs", self._marked)

    @property
    def price_context(self) -> dict[str, str]:
        return {"speed": "fast"} if self.options.get("fast") else {}

    def remembered(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        """A thinking block is signed with all before it, so it is refused once any of that changes."""
        return without_reasoning(messages)

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        # The calls are taken from the messages, as written. The client's own copy completes arguments that
        # break off, which could give an order that was never meant.
        answer = super().read(response, messages)
        # What was read from the cache or written to it is counted beside the input, not within it.
        details = response.token_details or {}
        read, written = (details.get(f"cache_{use}_input_tokens") or 0 for use in ("read", "creation"))
        answer.spend = tokens(answer.spend.input + read + written, answer.spend.output, read, written)
        if self.price_context and details.get("speed"):
            answer.price_context = {"speed": details["speed"]}
        stop = answer.raw.get("stop_reason")
        if stop == "model_context_window_exceeded":
            answer.outage = window_filled()
        elif stop is None:
            answer.outage = cut_short()
        return answer

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        if (response.response_json or {}).get("stop_reason") == "refusal":
            return self.read(response, [])
        if "Unable to parse tool parameter JSON" in str(error):  # All that Anthropic's client leaves of it.
            return Answer(response, garbled=True)
        return None

    def _marked(
        self, build_kwargs: Callable[..., dict[str, Any]], *args: Any, **kwargs: Any
    ) -> dict[str, Any]:
        """The plugin marks only the last message for caching, and that one changes every round."""
        request = build_kwargs(*args, **kwargs)
        if "system" in request:  # Tools come before it, so this mark covers both.
            request["system"] = cached_text(request["system"])
        if not self.growing:  # Writing to the cache costs extra, and nothing would read this.
            request["messages"][-1]["content"][-1].pop("cache_control", None)
        return request


def cached_text(text: str) -> list[dict[str, Any]]:
    """Content that asks Claude to cache the request up to its end."""
    return [{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}]


@cache
def _ask_once() -> None:
    """The client would send a failed request twice more, uncounted. The plugin makes it where it uses it."""
    plugin: Any = import_module("llm_anthropic")
    plugin.AsyncAnthropic = partial(plugin.AsyncAnthropic, max_retries=0, timeout=None)
