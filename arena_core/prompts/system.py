"""The system prompt: what a model is told when a driver plays its seat."""

from collections.abc import Mapping
from typing import Any, Final

BRIEFING: Final = "{briefing}"  # where a user's own prompt gets the briefing
TOOL_CALLS: Final = 10
MAX_OUTPUT_TOKENS: Final = 16_000

_OPENING: Final = (
    "You are playing Battle Drones against an opponent, to win. Each message is your observation for one "
    "round. {answering} Nobody reads your text or answers questions. You may not be shown earlier rounds, so "
    "your notes are the memory that you can count on."
)
_BY_TOOLS: Final = (
    "Answer it with one call that holds your orders and notes: end_round, or wait to skip rounds after it."
)
_BY_TEXT: Final = "Answer it with one JSON object that holds your orders and notes."
_TOKENS: Final = "Each round you may write {tokens} tokens, reasoning included"
_CALLS: Final = ", and make {calls} tool calls besides end_round or wait."
_TEXT_CALLS: Final = (
    "You have no tools. Where the briefing says to call end_round, write its arguments as one JSON object, "
    'such as:\n{"orders": [{"produce": "harvester"}], "notes": "What to remember next round."}\n'
    'Every key may be left out. "radio" adds a line for the audience, and "rounds": 3 waits for up to three '
    "rounds."
)
_PLAYBOOK: Final = "Your playbook, which you wrote after earlier battles:\n"


def system_prompt(
    briefing: str,
    *,
    tool_calls: int = TOOL_CALLS,
    max_output_tokens: int = MAX_OUTPUT_TOKENS,
    calls: str = "tools",
    custom: str | None = None,
    playbook: str | None = None,
) -> str:
    """The whole prompt. A `custom` one replaces all but the form of a text answer, and the playbook."""
    by_text = calls == "text"
    if custom is None:
        opening = _OPENING.format(answering=_BY_TEXT if by_text else _BY_TOOLS)
        limits = (_TOKENS + ("." if by_text else _CALLS)).format(tokens=max_output_tokens, calls=tool_calls)
        paragraphs = [opening, briefing, limits]
    else:
        paragraphs = [custom.replace(BRIEFING, briefing)]
    if by_text:
        paragraphs.append(_TEXT_CALLS)
    if playbook:
        paragraphs.append(_PLAYBOOK + playbook)
    return "\n\n".join(paragraphs)


def seat_prompt(briefing: str, settings: Mapping[str, Any], custom: str | None, playbook: str | None) -> str:
    """The whole prompt of a model seat, from what a record keeps of it."""
    shaping = {
        name: settings[name] for name in ("tool_calls", "max_output_tokens", "calls") if name in settings
    }
    return system_prompt(briefing, **shaping, custom=custom, playbook=playbook)
