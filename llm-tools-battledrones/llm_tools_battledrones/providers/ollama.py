"""Ollama, through llm-ollama."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

import llm
from llm.parts import ReasoningPart
from pydantic import ValidationError

from llm_tools_battledrones.providers.answer import Answer, AnyResponse
from llm_tools_battledrones.providers.family import Family
from llm_tools_battledrones.providers.openai import BOTCHED
from llm_tools_battledrones.providers.outage import Outage, cut_short, diagnose, from_body, window_filled

_SMALLEST_WINDOW: Final = 16_384
# The characters in a token of our prompts, at the least and at the most.
_DENSEST, _SPARSEST = 2.5, 4.5


class Ollama(Family):
    """Ollama's window can be as small as 4,096 tokens, and it cuts a longer prompt without a word."""

    _window = _SMALLEST_WINDOW

    def offered(self, tools: Sequence[llm.Tool]) -> list[llm.Tool]:
        """The plugin refuses a tool with no implementation, though it never calls one."""
        return [replace(tool, implementation=lambda: None) for tool in tools]

    def request_options(
        self, messages: list[llm.Message], tools: Sequence[llm.Tool], cap: int
    ) -> dict[str, Any]:
        options = super().request_options(messages, tools, cap)
        shown = [[tool.description, tool.input_schema] for tool in tools]
        said = [
            part.to_dict()
            for message in messages
            for part in message.parts
            if not isinstance(part, ReasoningPart)
        ]
        size = len(json.dumps([shown, said]))
        if given := options.get("num_ctx"):
            if size / _SPARSEST > given:
                raise Outage(f"the prompt does not fit num_ctx={given}, and would be cut", full_window=True)
            return options
        # It only ever doubles, since each change loads the model again.
        while self._window < size / _DENSEST + options["num_predict"]:
            self._window *= 2
        return options | {"num_ctx": self._window}

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        answer = super().read(response, messages)
        answer.capped = answer.raw.get("done_reason") == "length"
        if not answer.raw:
            answer.outage = cut_short()
        elif answer.spend.input >= dict(response.prompt.options)["num_ctx"]:
            answer.outage = window_filled()
        return answer

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        return Answer(response, garbled=True) if BOTCHED.search(str(error)) else None

    def diagnose(self, response: AnyResponse, error: Exception) -> Outage:
        if isinstance(error, ValidationError):  # A 200 with no message in it.
            return from_body(error.errors()[0]["input"])
        outage = diagnose(error)
        outage.lasting |= "requires more system memory" in str(error)
        return outage
