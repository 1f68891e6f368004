"""The ways in which a command stops short, and the exit status of each."""

from typing import Final

from arena_server import interrupts

CHECK_FAILED: Final = 1
BAD_INPUT: Final = 2
PAUSED: Final = 3
INTERRUPTED: Final = interrupts.STATUS
