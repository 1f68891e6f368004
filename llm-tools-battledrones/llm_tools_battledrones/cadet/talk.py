"""What cadet does with a prompt: play the round in it, fetch what is missing, or stop."""

import json
import re

import llm
from llm.parts import TextPart, ToolResultPart

from llm_tools_battledrones.cadet.handbook import read_briefing
from llm_tools_battledrones.cadet.situation import read_observation
from llm_tools_battledrones.cadet.turn import play

_OVER = re.compile(
    r"^(?:\{.*\"result\": ?\")?(The battle is over at [^)]*\)\.|The drill is over\.)", re.MULTILINE
)
_DRILL = "BATTLE DRONES\nThis is a drill"
_MAP = re.compile(r"\d+x\d+ tiles, the same .*?Uplinks:", re.DOTALL)


def reply(prompt: llm.Prompt) -> llm.ToolCall | str:
    """One tool call. Words come only when there is nothing to play, since they end a chain."""
    said = [(message.role, _text(message)) for message in prompt.messages if message.role != "assistant"]
    role, latest = said[-1] if said else ("user", "")
    situation = read_observation(latest)
    # A drill's map is not in its briefing, but in each observation.
    ground = "".join(_MAP.findall(latest)[:1]).replace("\\n", "\n")
    handbook = next(filter(None, (read_briefing(f"{text}\n{ground}") for _, text in said)), None)
    is_briefed = handbook or any(_DRILL in text for _, text in said)
    if not any(tool.name == "BattleDrones_end_round" for tool in prompt.tools):
        if situation and handbook:  # It is seated with calls=text.
            return json.dumps(play(handbook, situation))
        return "cadet is not a language model. It only plays Battle Drones: try `llm battledrones run`."
    if situation is None and (over := _OVER.search(latest)):
        return over[1]
    if situation and handbook:
        return llm.ToolCall("BattleDrones_end_round", play(handbook, situation))
    if role == "tool" and not situation and not read_briefing(latest) and _DRILL not in latest:
        return f"cadet stops here. It was told: {latest[:300]}"
    return llm.ToolCall("BattleDrones_observe" if is_briefed else "BattleDrones_briefing", {})


def _text(message: llm.Message) -> str:
    return "\n".join(
        part.text if isinstance(part, TextPart) else part.output
        for part in message.parts
        if isinstance(part, TextPart | ToolResultPart)
    )
