"""What a driver tells a model during a round."""

from typing import Final

REMINDERS: Final = {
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
    # Put in the model's mouth where its provider takes no observation straight after a tool's result.
    "bridge": "Ready.",
}

_ANSWER: Final = 'Answer now with one JSON object, such as {"orders": [], "notes": "..."}.'
# What differs for a model that has no tools, and answers in text.
TEXT_REMINDERS: Final = {
    "no_tool_call": f"Only JSON reaches the game. {_ANSWER}",
    "empty_reply": f"Your reply was empty. {_ANSWER}",
    "cut_off": f"Your reply was cut off at the token limit. {_ANSWER}",
    "bad_json": "Not carried out: that was not one whole JSON object. Send it again.",
    "unknown_tool": "Not carried out: you have no tools. Answer with the JSON object alone.",
    "loop": f"Not carried out: you have sent the same twice already. {_ANSWER}",
    "budget": f"Not carried out: this round's calls are used up. {_ANSWER}",
}
