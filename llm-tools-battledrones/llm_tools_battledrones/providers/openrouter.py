"""OpenRouter, through llm-openrouter or an entry in extra-openai-models.yaml."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any

import llm

from llm_tools_battledrones.providers.answer import Answer
from llm_tools_battledrones.providers.anthropic import cached_text
from llm_tools_battledrones.providers.family import without_reasoning
from llm_tools_battledrones.providers.openai import Chat, OpenAI, Responses


class OpenRouter(OpenAI):
    """Each reply says what it cost, which depends on the provider that OpenRouter chose."""

    def priced(self, answer: Answer) -> Answer:
        usage = answer.raw.get("usage") or {}
        if answer.metered and isinstance(usage.get("cost"), int | float):
            # With the user's own key for the provider, `cost` is only OpenRouter's fee.
            upstream = usage.get("is_byok") and (usage.get("cost_details") or {}).get(
                "upstream_inference_cost"
            )
            answer.price = max(0.0, float(usage["cost"] + (upstream or 0)))
        return answer


class OpenRouterResponses(OpenRouter, Responses):
    pass


class OpenRouterChat(OpenRouter, Chat):
    def chat_class(self) -> Any:
        by_plugin = type(self.model).__module__ == "llm_openrouter"
        return resolve_name("llm_openrouter:OpenRouterAsyncChat") if by_plugin else super().chat_class()


class OpenRouterClaude(OpenRouterChat):
    """Claude is cached only up to a mark, and llm sends the system prompt where one fits only in this API."""

    def set_up(self) -> None:
        super().set_up()
        self.wrap("build_messages", self._marked)

    def remembered(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        return without_reasoning(messages)

    def _marked(self, build_messages: Callable[..., list[Any]], *args: Any, **kwargs: Any) -> list[Any]:
        messages = build_messages(*args, **kwargs)
        for message in messages:
            if message["role"] == "system" or (self.growing and message is messages[-1]):
                message["content"] = cached_text(message["content"])
        return messages
