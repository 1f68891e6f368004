"""The story of a battle in a few lines: for the audience, or as one side knew it."""

from arena_core.analysis.chronicle.account import account
from arena_core.analysis.chronicle.chronicler import Chronicler, chances_of, chronicle
from arena_core.analysis.chronicle.moment import Moment, chronicle_text
from arena_core.analysis.chronicle.outcome import ending, turning_point

__all__ = [
    "Chronicler",
    "Moment",
    "account",
    "chances_of",
    "chronicle",
    "chronicle_text",
    "ending",
    "turning_point",
]
