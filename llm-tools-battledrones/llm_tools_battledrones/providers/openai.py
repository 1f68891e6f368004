"""llm's own OpenAI plugin: the Responses API, and chat completions at OpenAI or any server that copies it."""

import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Final

import llm
from llm.default_plugins.openai_models import AsyncChat
from llm.parts import ReasoningPart, ToolCallPart

from llm_tools_battledrones.providers.answer import Answer, AnyResponse
from llm_tools_battledrones.providers.completions import ECHO, read_completion, read_usage, with_bridges
from llm_tools_battledrones.providers.family import Family, text_of
from llm_tools_battledrones.providers.outage import Outage, cut_short, diagnose, from_body
from llm_tools_battledrones.providers.strict import keep_arguments_optional

_MISTRAL = re.compile(r"mi[sx]tral|(mini|magi|dev|code|pix|vox)s?tral", re.I)
# Groq's code, and the words of Ollama and llama.cpp, for a call that the model botched.
BOTCHED: Final = re.compile(
    r"tool_use_failed|output_parse_failed|(error parsing|failed to parse) (tool|input)", re.I
)
_TICKS_A_DOLLAR: Final = 1e10  # xAI's unit


class OpenAI(Family):
    """What the two APIs share."""

    def set_up(self) -> None:
        self.wrap("get_client", _asking_once)

    @property
    def price_context(self) -> dict[str, str]:
        tier = self.options.get("service_tier")
        return {} if tier in (None, "auto", "default") else {"service_tier": tier}

    def sendable(self, messages: Sequence[llm.Message]) -> list[llm.Message]:
        if not getattr(self.model, "allows_system_prompt", True):
            messages = [llm.user(text_of(said)) if said.role == "system" else said for said in messages]
        sent = super().sendable(messages)
        return with_bridges(sent) if _MISTRAL.search(self.served_name) else sent

    @property
    def served_name(self) -> str:
        return getattr(self.model, "model_name", None) or self.model.model_id

    def priced(self, answer: Answer) -> Answer:
        """The answer, with what it says of its own price."""
        # A request for a faster tier may be served, and billed, as an ordinary one.
        if (tier := answer.raw.get("service_tier")) and (self.price_context or tier in ("priority", "fast")):
            answer.price_context = {"service_tier": str(tier)}
        if ticks := (answer.raw.get("usage") or {}).get("cost_in_usd_ticks"):
            answer.price = max(0, int(ticks)) / _TICKS_A_DOLLAR
        return answer

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        if not BOTCHED.search(f"{error} {getattr(error, 'code', '')}"):
            return None
        body = getattr(error, "body", None)
        written = body.get("failed_generation") if isinstance(body, dict) else None
        return Answer(response, [llm.assistant(str(written))] if written else [], garbled=True)

    def diagnose(self, response: AnyResponse, error: Exception) -> Outage:
        # OpenAI's client returns a body that is not JSON as a string, on which llm then fails.
        if isinstance(error, AttributeError) and isinstance(error.obj, str):
            return from_body(error.obj)
        raw = response.response_json
        return from_body(raw) if isinstance(raw, dict) and raw.get("error") else diagnose(error)


class Responses(OpenAI):
    def set_up(self) -> None:
        super().set_up()
        keep_arguments_optional()

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        raw = response.response_json or {}
        answer = Answer(response, messages, read_usage(response), raw)
        answer.capped = (raw.get("incomplete_details") or {}).get("reason") == "max_output_tokens"
        if raw.get("status") in ("failed", "cancelled", "in_progress", "queued"):
            answer.outage = from_body(raw) if raw.get("error") else cut_short()
        return self.priced(answer)


class Chat(OpenAI):
    def set_up(self) -> None:
        # With the option chat_completions, a Responses model makes a new one like this for each request.
        if delegate := getattr(self.model, "_delegate_chat_kwargs", None):
            asked, self.model = self.model, self.chat_class()(**delegate())
            for name in ("Options", "needs_key", "key_env_var"):
                setattr(self.model, name, getattr(asked, name))
        super().set_up()
        # OpenAI's client warns of each reply that is not shaped exactly as OpenAI's own.
        warnings.filterwarnings("ignore", "Pydantic serializer warnings")
        self.wrap("_append_llm_message", _echoing)
        if (
            not getattr(self.model, "api_base", None)
            and "reasoning_effort" in self.model.Options.model_fields
        ):
            self.wrap("build_kwargs", _capping_reasoning)

    def chat_class(self) -> Any:
        return AsyncChat

    def read(self, response: AnyResponse, messages: list[llm.Message]) -> Answer:
        if answer := read_completion(response):
            return self.priced(answer)
        return Answer(response, messages, read_usage(response), outage=cut_short())

    def salvage(self, response: AnyResponse, error: Exception) -> Answer | None:
        """llm fails on arguments that are not JSON, on content in chunks, and on usage that is missing."""
        answer = read_completion(response)
        return self.priced(answer) if answer else super().salvage(response, error)


def _asking_once(get_client: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """The client would give up after ten minutes, and send a failed request twice more, uncounted."""
    client = get_client(*args, **kwargs)
    client.max_retries, client.timeout = 0, None
    return client


def _echoing(append: Callable[..., Any], out: list[Any], message: llm.Message, *args: Any, **kw: Any) -> Any:
    """DeepSeek, Gemini and others refuse a call that comes back without the reasoning that led to it."""
    system = append(out, message, *args, **kw)
    if calls := [part for part in message.parts if isinstance(part, ToolCallPart)]:
        sent: list[tuple[Any, Any]] = [
            (part, out[-1]) for part in message.parts if isinstance(part, ReasoningPart)
        ]
        for part, entry in [*sent, *zip(calls, out[-1]["tool_calls"], strict=True)]:
            entry.update((part.provider_metadata or {}).get(ECHO, {}))
    return system


def _capping_reasoning(build_kwargs: Callable[..., dict[str, Any]], *args: Any) -> dict[str, Any]:
    """OpenAI's reasoning models refuse `max_tokens`."""
    request = build_kwargs(*args)
    request["max_completion_tokens"] = request.pop("max_tokens")
    return request
