"""`cadet`: a rule-based stand-in for a language model, so that anyone can try a battle with no key.

Every `llm` prompt imports this module, so the rest is imported only when cadet is asked something.
"""

from collections.abc import AsyncGenerator, Iterator
from typing import Any

import llm


class Cadet(llm.Model):
    model_id = "cadet"
    supports_tools = True

    def execute(self, prompt: llm.Prompt, stream: bool, response: Any, conversation: Any) -> Iterator[str]:
        yield from _respond(prompt, response)

    def __str__(self) -> str:
        return "Battle Drones: cadet (rule-based, not a language model)"


class AsyncCadet(llm.AsyncModel):
    model_id = "cadet"
    supports_tools = True

    async def execute(
        self, prompt: llm.Prompt, stream: bool, response: Any, conversation: Any
    ) -> AsyncGenerator[str, None]:
        for text in _respond(prompt, response):
            yield text


def _respond(prompt: llm.Prompt, response: llm.Response | llm.AsyncResponse) -> Iterator[str]:
    from llm_tools_battledrones.cadet.talk import reply

    answer = reply(prompt)
    if isinstance(answer, str):
        yield answer
    else:
        response.add_tool_call(answer)
