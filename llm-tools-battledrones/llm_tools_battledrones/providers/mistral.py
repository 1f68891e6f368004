"""Mistral, through llm-mistral."""

from collections.abc import Callable, Sequence
from typing import Any, Final

import llm

from llm_tools_battledrones.providers.answer import Answer, AnyResponse
from llm_tools_battledrones.providers.completions import read_completion, with_bridges
from llm_tools_battledrones.providers.family import Family
from llm_tools_battledrones.providers.outage import Outage, cut_short, diagnose

_DAY_MILLISECONDS: Final = 86_400_000


class Mistral(Family):
    def set_up(self) -> None:
        self.wrap("build_kwargs", _patient)

    def sendable(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        return with_bridges(super().sendable(messages))

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        answer = read_completion(response) or Answer(response, outage=cut_short())
        answer.messages = messages  # The plugin's own keep the signatures of the reasoning.
        return answer

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        """The plugin fails on arguments that are not JSON."""
        return read_completion(response)

    def diagnose(self, response: AnyResponse, error: Exception) -> Outage:
        """The plugin's error has only words. The status and headers are on the client's, which caused it."""
        return diagnose(error.__cause__ or error if isinstance(error, llm.ModelError) else error)


def _patient(build_kwargs: Callable[..., dict[str, Any]], *args: Any) -> dict[str, Any]:
    """The client would give up after five minutes, whatever --request-timeout says."""
    return build_kwargs(*args) | {"timeout_ms": _DAY_MILLISECONDS}
