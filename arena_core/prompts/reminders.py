"""What a driver tells a model beside the briefing."""

from typing import Final

REMINDERS: Final = {
    # At the end of the system prompt.
    "limits": (
        "Each round you may write {tokens} tokens, reasoning included, and make {calls} tool calls "
        "besides end_round or wait."
    ),
    "playbook": "Your playbook, which you wrote after earlier battles:\n{playbook}",
    # Once a round, after the fault of that name.
    "no_tool_call": "Only tool calls reach the game. Call end_round now, with any orders.",
    "empty_reply": "Your reply was empty. Call end_round now, with any orders.",
    "cut_off": "Your reply was cut off at the token limit. Call end_round now, with any orders.",
    "bad_json": "Not carried out: the arguments were not one JSON object. Send them again.",
    "unknown_tool": "Not carried out: there is no such tool. The tools are {tools}.",
    "loop": "Not carried out: you have made this same call twice already. Call end_round now.",
    "budget": "Not carried out: this round's tool calls are used up. Call end_round now, with any orders.",
    # For a call that was sound in itself.
    "held": "Not carried out, since a call before it could not be read. The round is still open.",
    "late": "Not carried out: the round had ended.",
    "ended": "The round ended.",
}
