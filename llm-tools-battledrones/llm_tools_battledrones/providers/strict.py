"""Keeps the optional arguments of our tools optional under OpenAI's Responses API.

Unless a tool says `strict: false`, that API makes every key required, so a model fills in `""`, `0` and `[]`
for each that it has no use for. llm sends no `strict`.
"""

from functools import cache, wraps
from typing import Any


@cache
def keep_arguments_optional() -> None:
    """For the rest of this process, since in `llm chat` the model is not ours to wrap."""
    from llm.default_plugins.openai_models import _SharedResponses

    build = _SharedResponses._build_responses_kwargs

    @wraps(build)
    def build_loosely(self: _SharedResponses, prompt: Any, stream: bool) -> dict[str, Any]:
        request = build(self, prompt, stream)
        for tool in request.get("tools", []):
            if tool.get("name", "").startswith("BattleDrones"):
                tool["strict"] = False
        return request

    _SharedResponses._build_responses_kwargs = build_loosely  # type: ignore[method-assign]
