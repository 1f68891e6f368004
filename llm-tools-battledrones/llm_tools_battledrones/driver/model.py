"""A seat's model, ready to be sent requests. What differs between llm's plugins on the way out is here."""

import copy
from collections.abc import Sequence
from typing import Any, Final

import anyio
import llm

from arena_core.records.schema import SeatInfo
from llm_tools_battledrones.driver.flags import ModelSettings, checked
from llm_tools_battledrones.driver.specs import PLAYBOOK, AnyModel, find_model, model_options
from llm_tools_battledrones.providers.answer import AnyResponse

# The plugins' names for the cap on a response's length.
_CAPS: Final = ("max_tokens", "max_output_tokens", "num_predict")


class ConfiguredModel:
    def __init__(self, seat: SeatInfo) -> None:
        self.model = find_model(seat.player)
        self.name = self.model.model_id
        self.settings = checked(ModelSettings, seat.settings)
        ours = {*ModelSettings.model_fields, PLAYBOOK}
        theirs = {key: value for key, value in seat.settings.items() if key not in ours}
        self._options = model_options(self.model, theirs)
        if self.name.startswith("anthropic/") and self._options.setdefault("cache", True):
            self.model = _caching_prefix(self.model, also_history=self.settings.context == "full")

    @property
    def names(self) -> list[str]:
        """Its id in llm, then the name that an entry in extra-openai-models.yaml sends to the provider."""
        return [self.name, getattr(self.model, "model_name", None) or self.name]

    def prompt(self, messages: Sequence[llm.Message], tools: Sequence[llm.Tool], cap: int) -> AnyResponse:
        """A request for at most `cap` tokens, not yet sent."""
        options = dict(self._options)
        if name := next((name for name in _CAPS if name in self.model.Options.model_fields), None):
            options[name] = min(cap, options[name]) if (options.get(name) or 0) > 0 else cap
        # Not streamed: llm reports a broken stream, arguments that are not JSON and a reply that reached
        # the cap alike, and drops their usage. One is the provider's fault and two are the model's.
        return self.model.prompt(messages=list(messages), tools=list(tools), options=options, stream=False)


async def send(response: AnyResponse) -> list[llm.Message]:
    """Send the request, and return what the model said."""
    if isinstance(response, llm.AsyncResponse):
        return await response.messages()
    # Unlike asyncio's threads, one of these that hangs can be left behind, even at exit.
    return await anyio.to_thread.run_sync(
        response.messages, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1)
    )


def _caching_prefix(model: AnyModel, also_history: bool) -> AnyModel:
    """llm-anthropic marks only the last message for caching, and that one changes every round."""
    marking: Any = copy.copy(model)
    build_kwargs = marking.build_kwargs

    def build_marked(*args: Any, **kwargs: Any) -> dict[str, Any]:
        request: dict[str, Any] = build_kwargs(*args, **kwargs)
        if "system" in request:  # Tools come before it, so this mark covers both.
            mark = {"type": "ephemeral"}
            request["system"] = [{"type": "text", "text": request["system"], "cache_control": mark}]
        if not also_history:  # Writing to the cache costs extra, and nothing would read this.
            request["messages"][-1]["content"][-1].pop("cache_control", None)
        return request

    marking.build_kwargs = build_marked
    marked: AnyModel = marking
    return marked
