"""The ways in which a command stops short, and the exit status of each."""

from typing import Final

CHECK_FAILED: Final = 1
BAD_INPUT: Final = 2
PAUSED: Final = 3
INTERRUPTED: Final = 130


class Paused(Exception):
    """A battle cannot go on for now, but can be resumed. The message is one sentence with the cause."""
