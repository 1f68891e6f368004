"""What a side can tell the world. Records store these, so a verb never changes its meaning."""

from dataclasses import dataclass
from typing import Literal

Verb = Literal[
    "move",  # units, x, y
    "attack_move",  # units, x, y; prefer
    "attack",  # units, target: an enemy in sight or a remembered building
    "stop",  # units
    "hold",  # units; prefer. From revision 2, as are `prefer` and the repeating and saving verbs.
    "harvest",  # units; x, y to name a field
    "rally",  # target: a producer; x, y
    "produce",  # target: a producer; kind, count
    "cancel",  # kind, count; target: the producer, or 0 for a building
    "repeat",  # kind; target: a producer, or 0 for all that make it
    "end_repeat",  # kind
    "save_for",  # kind; target: a producer, or 0 for any that makes it; x, y to ask for a building's spot
    "end_saving",  # kind: the last of it that is being saved for
    "build",  # kind; x, y to ask for a spot
    "place",  # x, y: where the finished building goes. The engine gives this one, not the player.
    "sell",  # target
    "calldown",  # kind, x, y
    "board",  # units, target: a carrier
    "unload",  # units, x, y
    "anchor",  # units
    "pack_up",  # units
    "lift",  # units: carriers; target: their load
    "handicap",  # count: income in percent
    "resign",
    "forfeit",
]


@dataclass(frozen=True, slots=True)
class Command:
    """In the side's own frame and ids; x and y are a tile, or -1. The world checks each one again."""

    do: Verb
    units: tuple[int, ...] = ()
    target: int = 0
    kind: str = ""
    count: int = 1
    x: int = -1
    y: int = -1
    prefer: tuple[str, ...] = ()  # kinds to shoot first, the most wanted first
