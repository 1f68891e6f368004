"""Which family a model belongs to."""

from typing import Any, Final
from urllib.parse import urlsplit

from llm.default_plugins import openai_models

from llm_tools_battledrones.providers.anthropic import Anthropic
from llm_tools_battledrones.providers.family import AnyModel, Family
from llm_tools_battledrones.providers.gemini import Gemini
from llm_tools_battledrones.providers.mistral import Mistral
from llm_tools_battledrones.providers.ollama import Ollama
from llm_tools_battledrones.providers.openai import Chat, Responses
from llm_tools_battledrones.providers.openrouter import OpenRouterChat, OpenRouterClaude, OpenRouterResponses

_BY_PLUGIN: Final[dict[str, type[Family]]] = {
    "llm_anthropic": Anthropic,
    "llm_gemini": Gemini,
    "llm_mistral": Mistral,
    "llm_ollama": Ollama,
}


def family_of(model: AnyModel, options: dict[str, Any]) -> type[Family]:
    """It goes by who wrote `execute`, since many plugins only give llm's OpenAI models another address."""
    plugin = type(model).execute.__module__.partition(".")[0]
    like_openai = isinstance(model, openai_models.AsyncChat | openai_models.AsyncResponses)
    if not like_openai or plugin not in ("llm", "llm_openrouter"):
        return _BY_PLUGIN.get(plugin, Family)
    responses = isinstance(model, openai_models.AsyncResponses) and not options.get("chat_completions")
    if urlsplit(getattr(model, "api_base", None) or "").hostname != "openrouter.ai":
        return Responses if responses else Chat
    if "anthropic/" in getattr(model, "model_name", ""):
        return OpenRouterClaude
    return OpenRouterResponses if responses else OpenRouterChat
