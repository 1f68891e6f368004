"""The methods of llm and its plugins that providers/ wraps, though nobody promises to keep them."""

import inspect
import re
from pkgutil import resolve_name

OPENAI = "llm.default_plugins.openai_models"
# Each with its parameters, and words in its source that our wrapper counts on.
WRAPPED = {
    f"{OPENAI}:_Shared.get_client": ("self key async_", "openai.AsyncOpenAI("),
    f"{OPENAI}:_Shared._append_llm_message": ("self out message current_system image_detail", '"tool_calls"'),
    f"{OPENAI}:_Shared.build_messages": (
        "self prompt conversation image_detail",
        "self._append_llm_message(",
    ),
    f"{OPENAI}:_Shared.build_kwargs": ("self prompt stream", '"max_tokens"'),
    f"{OPENAI}:_SharedResponses._build_responses_kwargs": ("self prompt stream", 'kwargs["tools"]'),
    f"{OPENAI}:_SharedResponses._delegate_chat_kwargs": ("self", '"api_base"'),
    f"{OPENAI}:AsyncChat.execute": ("self prompt stream response conversation key", "self.get_client("),
    f"{OPENAI}:AsyncResponses.execute": ("self prompt stream response conversation key", "self.get_client("),
    "llm:Response.log_to_db": ("self db", ""),
    "llm_anthropic:_Shared.build_kwargs": ("self prompt conversation inline_urls", 'kwargs["system"]'),
    "llm_anthropic:AsyncClaudeMessages.execute": (
        "self prompt stream response conversation key",
        "AsyncAnthropic(",
    ),
    "llm_mistral:_Shared.build_kwargs": ("self prompt messages", "return kwargs"),
    "llm_openrouter:OpenRouterAsyncResponses.execute": (
        "self prompt stream response conversation key",
        "OpenRouterAsyncChat(**self._delegate_chat_kwargs())",
    ),
}


def changed_methods(plugin="llm"):
    """A sentence for each of this plugin's that is no longer as providers/ expects."""
    changed = []
    for name, (parameters, words) in WRAPPED.items():
        if re.split("[.:]", name)[0] != plugin:
            continue
        try:
            method = inspect.unwrap(resolve_name(name))
        except (AttributeError, ImportError):
            changed.append(f"{name} is gone.")
            continue
        if (now := " ".join(inspect.signature(method).parameters)) != parameters:
            changed.append(f"{name} now takes ({now}), not ({parameters}).")
        elif words not in inspect.getsource(method):
            changed.append(f"{name} no longer holds {words}")
    return changed
