"""A battle's settings."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from arena_core.errors import BadInput
from arena_core.records.schema import Colour
from arena_core.text import TICKS_PER_SECOND, quote


@dataclass(frozen=True)
class Settings:
    """All that is chosen of a battle but who plays it."""

    map: str = "riverlands"
    seed: int = 1
    mutators: tuple[str, ...] = ()
    round_seconds: int = 5
    max_seconds: int = 1200
    rules_file: Path | None = None
    clock: float | None = None
    open_radio: bool = False
    adjudicate: bool = False
    openers: dict[Colour, str] = field(default_factory=dict, hash=False)  # dealt, whatever players pick
    series: str | None = None


def parse_time(text: str) -> int:
    """Ticks, from M:SS or H:MM:SS."""
    found = re.fullmatch(r"(?:(\d):(?=\d\d:))?(\d{1,6}):([0-5]\d)", text.strip(), re.ASCII)
    if found is None:
        raise BadInput(f"{quote(text)} is not a game time; write it as M:SS, such as 3:00.")
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return ((hours * 60 + minutes) * 60 + seconds) * TICKS_PER_SECOND
