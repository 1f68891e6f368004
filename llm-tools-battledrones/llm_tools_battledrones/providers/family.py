"""One request through any of llm's plugins, with a method for each step that may differ."""

import copy
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final

import anyio
import llm
from llm.parts import Part, ReasoningPart, TextPart, ToolCallPart, ToolResultPart

from llm_tools_battledrones.providers.answer import Answer, AnyResponse, tokens
from llm_tools_battledrones.providers.outage import Outage, diagnose

AnyModel = llm.Model | llm.KeyModel | llm.AsyncModel | llm.AsyncKeyModel

# The plugins' names for the cap on a response's length.
_CAPS: Final = ("max_tokens", "max_output_tokens", "num_predict")


class Family:
    """A model with its options. `growing` says that each request starts with all of the last one."""

    def __init__(self, model: AnyModel, options: dict[str, Any], growing: bool = False) -> None:
        self.model = copy.copy(model)
        self.options = dict(options)
        self.growing = growing
        self.set_up()

    def set_up(self) -> None:
        """Adjust `self.model` and `self.options`, which are copies."""

    def wrap(self, method: str, wrapper: Callable[..., Any]) -> None:
        """Have this model's method go through `wrapper`, whose first argument is the method itself."""
        setattr(self.model, method, partial(wrapper, getattr(self.model, method)))

    @property
    def price_context(self) -> dict[str, str]:
        """What its options do to the price, as genai-prices takes it."""
        return {}

    async def request(self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int) -> Answer:
        """Ask once, for at most `cap` tokens. Raises Outage if the provider gave no answer."""
        response = self._prompt(self.sendable(messages), tools, cap)
        try:
            answer = self.read(response, await _send(response))
        except Exception as error:
            answer = self._salvaged(response, error)
        # The log keeps the conversation as the caller has it, so that a resumed battle can go on from it.
        response.prompt = llm.Prompt(  # type: ignore[no-untyped-call]
            None, self.model, messages=messages, tools=tools, options=response.prompt.options
        )
        answer.price_context = answer.price_context or self.price_context
        answer.outage = answer.outage and self._keyless(answer.outage)
        return answer.made_safe()

    # On the way out.

    def remembered(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        """An earlier round, in a form that the provider takes whatever comes before it."""
        return list(messages)

    def sendable(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        """Providers refuse a reply that says nothing, and some chat templates two user messages running."""
        sent: list[llm.Message] = []
        for message in filter(_says_something, messages):
            if sent and sent[-1].role == message.role == "user":
                message = llm.user(f"{text_of(sent.pop())}\n\n{text_of(message)}")
            sent.append(replace(message, parts=list(map(_plainly_named, message.parts))))
        return sent

    def offered(self, tools: Sequence[llm.Tool]) -> list[llm.Tool]:
        return list(tools)

    def request_options(
        self, messages: list[llm.Message], tools: Sequence[llm.Tool], cap: int
    ) -> dict[str, Any]:
        options = dict(self.options)
        if name := next((name for name in _CAPS if name in self.model.Options.model_fields), None):
            options[name] = min(cap, options[name]) if (options.get(name) or 0) > 0 else cap
        return options

    # On the way back.

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        """The answer in a response that the plugin has read without complaint."""
        raw = response.response_json if isinstance(response.response_json, dict) else {}
        # A plugin that has no family of its own most likely follows OpenAI or Anthropic.
        first = (raw.get("choices") or [raw])[0]
        capped = (first.get("finish_reason") or first.get("stop_reason")) in ("length", "max_tokens")
        cached = ((response.token_details or {}).get("prompt_tokens_details") or {}).get("cached_tokens")
        spend = tokens(response.input_tokens, response.output_tokens, cached)
        return Answer(response, messages, spend, raw, capped)

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        """The answer behind an error, if the model did answer."""
        return None

    def diagnose(self, response: AnyResponse, error: Exception) -> Outage:
        return diagnose(error)

    def _prompt(self, messages: list[llm.Message], tools: Sequence[llm.Tool], cap: int) -> AnyResponse:
        # Some plugins read only `system=`, or only `prompt=`. None sends either twice.
        asks = messages[-1].role == "user"
        # Not streamed: llm reports a broken stream, arguments that are not JSON and a reply that reached
        # the cap alike, and drops their usage. One is the provider's fault and two are the model's.
        return self.model.prompt(
            text_of(messages[-1]) if asks else None,
            system=text_of(messages[0]) if messages[0].role == "system" else None,
            messages=messages[:-1] if asks else messages,
            tools=[*self.offered(tools)],
            options=self.request_options(messages, tools, cap),
            stream=False,
        )

    def _salvaged(self, response: AnyResponse, error: Exception) -> Answer:
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):  # It is rubbish.
            if answer := self.salvage(response, error):
                return answer
        raise self._keyless(self.diagnose(response, error)) from None

    def _keyless(self, outage: Outage) -> Outage:
        """Some providers repeat the key in an error."""
        with suppress(llm.NeedsKeyException):
            if key := (self.model.get_key() or "").strip():
                outage.cause = outage.cause.replace(key, "[key]")
        return outage


def text_of(message: llm.Message) -> str:
    return "".join(part.text for part in message.parts if isinstance(part, TextPart))


def without_reasoning(messages: Sequence[llm.Message]) -> list[llm.Message]:
    kept = [(said, [part for part in said.parts if not isinstance(part, ReasoningPart)]) for said in messages]
    return [llm.Message(said.role, parts, said.provider_metadata) for said, parts in kept if parts]


def _plainly_named(part: Part) -> Part:
    """A model may misspell a tool with characters that its provider refuses to take back."""
    if isinstance(part, ToolCallPart | ToolResultPart):
        return replace(part, name=re.sub(r"[^A-Za-z0-9_-]", "_", part.name[:64]))
    return part


def _says_something(message: llm.Message) -> bool:
    calls = any(not isinstance(part, TextPart | ReasoningPart) for part in message.parts)
    return message.role != "assistant" or calls or bool(text_of(message).strip())


async def _send(response: AnyResponse) -> list[llm.Message]:
    if isinstance(response, llm.AsyncResponse):
        return await response.messages()
    # Unlike asyncio's threads, one of these that hangs can be left behind, even at exit.
    return await anyio.to_thread.run_sync(
        response.messages, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1)
    )
