"""Things that happened to a side, or that it saw happen."""

from typing import Literal, NamedTuple

What = Literal[
    "made",  # a unit or building of its own is finished
    "lost",  # `note` is the killer's kind, if that was seen
    "killed",  # an enemy died in sight
    "attacked",  # at most once in a few seconds for each victim; `note` is the attacker's kind, if seen
    "sighted",  # the first of an enemy kind
    "uplink_won",
    "uplink_lost",
    "uplink_theirs",
    "crate",  # it took one; `kind` is the prize
    "called",  # its own calldown
    "warning",  # the enemy's
    "field_dry",
    "notice",  # an order failed or changed after it was accepted; `note` says how
]


class Event(NamedTuple):
    """In the side's own frame and ids; x and y are a tile."""

    tick: int
    what: What
    kind: str
    id: int
    x: int
    y: int
    note: str = ""
