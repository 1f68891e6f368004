"""From the choices that start a battle to its first record."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Final

from arena_core.editions import PROMPT_VERSION
from arena_core.errors import BadInput, unknown
from arena_core.match.record import COLOURS, FORMAT, MOST_TICKS, Branch, Colour, Record, SeatInfo, Usage
from arena_core.match.seating import income_of, read_seat
from arena_core.rules.load import load_rules
from arena_core.rules.maps import load_map
from arena_core.rules.mutators import in_order
from arena_core.text import TICKS_PER_SECOND, clock, quote
from arena_core.version import commit, version

__all__ = ["Setup", "branch_record", "new_record", "parse_time", "read_seat"]

LARGEST_SEED: Final = 2**53 - 1  # what every JSON reader holds exactly


@dataclass(frozen=True)
class Setup:
    blue: str | SeatInfo
    red: str | SeatInfo
    map: str = "riverlands"
    seed: int = 1
    mutators: tuple[str, ...] = ()
    round_seconds: int = 5
    max_seconds: int = 1200
    rules_file: Path | None = None
    clock: float | None = None
    open_radio: bool = False
    openers: dict[Colour, str] = field(default_factory=dict)  # dealt, whatever the players pick
    series: str | None = None


def parse_time(text: str) -> int:
    """Ticks, from M:SS or H:MM:SS."""
    found = re.fullmatch(r"(?:(\d):(?=\d\d:))?(\d{1,6}):([0-5]\d)", text.strip(), re.ASCII)
    if found is None:
        raise BadInput(f"{quote(text)} is not a game time; write it as M:SS, such as 3:00.")
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return ((hours * 60 + minutes) * 60 + seconds) * TICKS_PER_SECOND


def new_record(setup: Setup) -> Record:
    longest = MOST_TICKS // TICKS_PER_SECOND
    if not 1 <= setup.max_seconds <= longest:
        raise BadInput(f"A battle may last from 0:01 to {clock(MOST_TICKS)} (2 hours) of game time.")
    if not 1 <= setup.round_seconds <= longest:
        raise BadInput(f"A round may last from 1 to {longest} seconds.")
    if abs(setup.seed) > LARGEST_SEED:
        raise BadInput(f"A seed may be {LARGEST_SEED} at most.")
    rules = load_rules(setup.mutators, setup.rules_file)
    terrain = load_map(setup.map, rules, setup.seed)
    for opener in setup.openers.values():
        if opener not in rules.openers:
            raise unknown("opener", opener, rules.openers)
    start = _fresh_start(setup, setup.seed)
    return Record(
        v=FORMAT,
        sim=rules.fingerprint(),
        map=terrain.name,
        mutators=in_order(setup.mutators),
        seed=setup.seed,
        round=setup.round_seconds * TICKS_PER_SECOND,
        max_ticks=setup.max_seconds * TICKS_PER_SECOND,
        dealt=setup.openers,
        income={colour: income_of(info) for colour, info in start["seats"].items()},
        rules=rules,
        terrain=terrain,
        **start,
    )


def branch_record(setup: Setup, parent: Record, tick: int) -> Record:
    """The parent's battle up to the start of the round that holds `tick`, with the set-up's seats."""
    if not parent.openers:
        raise BadInput("That battle has not begun, so there is nothing to branch from.")
    if tick > parent.tick or (parent.end and tick >= parent.tick):
        latest = parent.tick - 1 if parent.end else parent.tick
        raise BadInput(f"That battle stops at {clock(parent.tick)}; branch at {clock(latest)} or before.")
    tick -= tick % parent.round
    past: dict[str, Any] = {
        "tick": tick,
        "end": None,
        "branch": Branch(record=parent.id, tick=tick),
        "upgrade": None,
        "pin": None,
        "changes": [change for change in parent.changes if change.round < parent.round_at(tick)],
        "driver": {},
        "spends": [],
        "turns": [turn for turn in parent.turns if turn[0] < tick],
        "hashes": [hashes for hashes in parent.hashes if hashes[0] <= tick],
        "radio": [line for line in parent.radio if line[0] < tick],
        "timeline": [sample for sample in parent.timeline if sample.tick <= tick],
        "log": [
            entry.model_copy(update={"usage": None})
            for entry in parent.log
            if entry.round < parent.round_at(tick)
        ],
    }
    return parent.model_copy(update=past | _fresh_start(setup, parent.seed))


def _fresh_start(setup: Setup, seed: int) -> dict[str, Any]:
    """The fields that come from who plays, and when."""
    seats = {
        colour: read_seat(seat) if isinstance(seat, str) else seat.model_copy(deep=True)
        for colour, seat in zip(COLOURS, (setup.blue, setup.red), strict=True)
    }
    now = datetime.now(UTC)
    prompted = any(info.kind in ("model", "seat") for info in seats.values())
    return {
        "id": f"{now:%Y-%m-%d}-{_short(seats['blue'])}-vs-{_short(seats['red'])}-{abs(seed)}",
        "created": now.isoformat(timespec="seconds"),
        "version": version(),
        "commit": commit(),
        "prompt": PROMPT_VERSION if prompted else None,
        "clock": setup.clock,
        "open_radio": setup.open_radio,
        "series": setup.series,
        "seats": seats,
        "usage": {colour: Usage() for colour in COLOURS},
    }


def _short(info: SeatInfo) -> str:
    """A player's name as it can stand in a file name on any system."""
    name = info.player.rpartition("/")[2] if info.kind == "model" else info.player.split(":", 1)[-1]
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:30].strip("-") or info.kind
