"""What a seat answers when it has no observation or result of an order to give."""

from collections.abc import Mapping
from typing import Final

from arena_core.prompts.endings import ENDINGS, how
from arena_core.prompts.tools import Tool
from arena_core.text import clock

ALREADY_ENDED: Final = "\nYou have ended this round. Call end_round to wait for your next."
# To a caller that does not wait for its next turn, and to one whose patience has run out.
NOT_WAITING: Final = "Your round has ended."
STILL_WAITING: Final = (
    "Your round has ended, and you are still waiting for your next turn. "
    "Call end_round again, with no orders, to go on waiting."
)
NO_MORE_CALLS: Final = "Make no more calls."
# To an outside player that has one URL for all the battles and drills of a bench.
GO_ON: Final = "Call observe: it opens your next battle or drill, or says that there is none."
NEW_BRIEFING: Final = (
    "The next one has opened, and has a briefing of its own. Call briefing before you play it.\n"
)
NOT_OPEN_YET: Final = "The next one has not opened yet. Call observe again."
BENCH_OVER: Final = f"You have played them all. {NO_MORE_CALLS}"
NO_JSON: Final = 'Write one JSON object, such as {"orders": [{"produce": "harvester"}]}.'


def seat_help(tools: Mapping[str, Tool]) -> str:
    """For a request to a seat's own URL."""
    lines = [
        "This is a seat in a battle of Battle Drones. To call a tool, POST its arguments as one JSON object "
        f"to this URL followed by a slash and its name: {', '.join(tools)}. Start with briefing.",
        'For example, POST {"orders": [{"move": ["army"], "to": [30, 25]}]} to /end_round.',
    ]
    for tool in tools.values():
        lines += ["", f"{tool.name}: {tool.description}"]
        for name, field in tool.arguments.model_fields.items():
            shape = tool.schema["properties"][name]["type"] + ", required" * field.is_required()
            lines.append(f"  {name} ({shape}){f': {field.description}' if field.description else ''}")
    return "\n".join(lines)


def battle_over(tick: int, winner: str | None, reason: str, colour: str) -> str:
    if reason == "stopped":
        return f"The battle was stopped at {clock(tick)}, with no result. {NO_MORE_CALLS}"
    verdict = "it is a draw" if winner is None else f"{winner} won"
    way = ENDINGS[reason].drawn if reason == "time" else how(reason)
    yours = "" if winner is None else " You won." if winner == colour else " You lost."
    return f"The battle is over at {clock(tick)}: {verdict} ({way}).{yours} {NO_MORE_CALLS}"


def too_early(meant: int, now: int) -> str:
    return f"Round {meant} has not begun; this is round {now}."


def orders_dropped(open_round: int | None) -> str:
    now = (
        "Call end_round to wait for your next."
        if open_round is None
        else f"It is round {open_round}: call observe."
    )
    return f"That round has ended, so these orders were dropped. {now}"


def ended_nothing(unseen: bool, had_orders: bool) -> str:
    why = "you had not seen this round" if unseen else "that round had already ended"
    return f"This call ended nothing, since {why}.{' Its orders were dropped.' * had_orders}\n"


def round_lost(why: str) -> str:
    return f"Your answer could not be read, so you lost that round. {why}"
