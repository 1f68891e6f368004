"""The first record of a battle, new or branched off another."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from arena_core.battle.copying import copy_record
from arena_core.battle.settings import Settings
from arena_core.build import commit, version
from arena_core.editions import PROMPT_VERSION
from arena_core.errors import BadInput, unknown
from arena_core.maps.load import load_map
from arena_core.maps.model import GameMap
from arena_core.maps.random_map import RANDOM
from arena_core.players.specs import REFERENCE, handicap_of, is_reference, read_seat
from arena_core.records.schema import COLOURS, FORMAT, MOST_TICKS, Branch, Record, SeatInfo, Usage
from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules
from arena_core.rules.mutators import in_order
from arena_core.text import TICKS_PER_SECOND, clock, slug

SeatSpec = str | SeatInfo  # as typed, or already read
LARGEST_SEED: Final = 2**53 - 1  # what every JSON reader holds exactly
DEFAULTS: Final = Settings()


def new_record(
    blue: SeatSpec,
    red: SeatSpec,
    settings: Settings = DEFAULTS,
    rules: Rules | None = None,
    terrain: GameMap | None = None,
) -> Record:
    """`rules` and `terrain` are those that the settings name, if they have been read already."""
    rules, terrain = rules_and_map(settings, rules, terrain)
    start = _fresh_start(blue, red, settings, settings.seed)
    return Record(
        v=FORMAT,
        sim=rules.fingerprint(),
        map=terrain.name,
        mutators=in_order(settings.mutators),
        seed=settings.seed,
        round=settings.round_seconds * TICKS_PER_SECOND,
        max_ticks=settings.max_seconds * TICKS_PER_SECOND,
        dealt=settings.openers,
        income={colour: handicap_of(info) for colour, info in start["seats"].items()},
        rules=rules,
        terrain=terrain,
        **start,
    )


def rules_and_map(
    settings: Settings, rules: Rules | None = None, terrain: GameMap | None = None
) -> tuple[Rules, GameMap]:
    """What the settings name, read unless it is given. Settings that cannot be played are refused."""
    longest = MOST_TICKS // TICKS_PER_SECOND
    if not 1 <= settings.max_seconds <= longest:
        raise BadInput(f"A battle may last from 0:01 to {clock(MOST_TICKS)} (2 hours) of game time.")
    if not 1 <= settings.round_seconds <= longest:
        raise BadInput(f"A round may last from 1 to {longest} seconds.")
    check_seed(settings.seed)
    rules = rules or load_rules(settings.mutators, settings.rules_file)
    terrain = terrain or load_map(settings.map, rules, settings.seed)
    for opener in settings.openers.values():
        if opener not in rules.openers:
            raise unknown("opener", opener, rules.openers)
    return rules, terrain


def quick_record(blue: SeatSpec, red: SeatSpec, settings: Settings) -> Record:
    """As `new_record`, for one battle after another: the same rules and map are read and checked once."""
    check_seed(settings.seed)
    files = (Path(settings.map), settings.rules_file)
    edits = tuple((file.resolve(), file.stat().st_ctime_ns) for file in files if file and file.is_file())
    seed = settings.seed if slug(settings.map) == RANDOM else DEFAULTS.seed
    start = _fresh_start(blue, red, settings, settings.seed)
    income = {colour: handicap_of(info) for colour, info in start["seats"].items()}
    blank = copy_record(_blank_record(replace(settings, seed=seed), edits))
    return blank.model_copy(update=start | {"seed": settings.seed, "income": income})


@lru_cache(maxsize=8)
def _blank_record(settings: Settings, edits: object) -> Record:
    return new_record("seat", "seat", settings)


def seated(drill: Record, player: SeatInfo, enemy: SeatInfo) -> Record:
    """A drill that has not begun, as this player's own."""
    start = _fresh_start(player, enemy, DEFAULTS, drill.seed)
    name = f"{start['created'][:10]}-{_short(player)}-{drill.map}-{abs(drill.seed)}"
    return drill.model_copy(update=start | {"id": name})


def check_seed(seed: int) -> None:
    if abs(seed) > LARGEST_SEED:
        raise BadInput(f"A seed may be {LARGEST_SEED} at most.")


def branch_record(blue: SeatSpec, red: SeatSpec, settings: Settings, parent: Record, tick: int) -> Record:
    """The parent's battle up to the start of the round that holds `tick`, with these players."""
    if parent.drill:
        again = f"{parent.drill.name} with seed {parent.seed}"
        raise BadInput(f"A drill cannot be branched; play the drill {again} afresh.")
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
        "bench": None,
        "upgrade": None,
        "pin": None,
        "changes": [change for change in parent.changes if change.round < parent.round_at(tick)],
        "driver": {},
        "spends": [],
        "possibly_spent": [],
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
    return parent.model_copy(update=past | _fresh_start(blue, red, settings, parent.seed))


def _fresh_start(blue: SeatSpec, red: SeatSpec, settings: Settings, seed: int) -> dict[str, Any]:
    """The fields that come from who plays, and when."""
    seats = {
        colour: read_seat(seat) if isinstance(seat, str) else seat.model_copy(deep=True)
        for colour, seat in zip(COLOURS, (blue, red), strict=True)
    }
    if any(is_reference(info) and info.source is None for info in seats.values()):
        raise BadInput(f"The {REFERENCE} seat plays only a drill; name one, as in --drill maze.")
    now = datetime.now(UTC)
    prompted = any(info.kind in ("model", "seat", "py") for info in seats.values())
    return {
        "id": f"{now:%Y-%m-%d}-{_short(seats['blue'])}-vs-{_short(seats['red'])}-{abs(seed)}",
        "created": now.isoformat(timespec="seconds"),
        "version": version(),
        "commit": commit(),
        "prompt": PROMPT_VERSION if prompted else None,
        "clock": settings.clock,
        "open_radio": settings.open_radio,
        "adjudicate": settings.adjudicate,
        "series": settings.series,
        "seats": seats,
        "usage": {colour: Usage() for colour in COLOURS},
    }


def _short(info: SeatInfo) -> str:
    """A player's name and settings as they can stand in a file name on any system."""
    name = info.player.rpartition("/")[2] if info.kind == "model" else info.player.split(":", 1)[-1]
    # A setting's value says most in least room, unless it is only a number or a switch.
    settings = [
        value if isinstance(value, str) else key if value is True else f"{key}-{value}"
        for key, value in sorted(info.settings.items())
    ]
    parts = (re.sub(r"[^a-z0-9]+", "-", part.lower())[:30].strip("-") for part in (name, " ".join(settings)))
    return "-".join(filter(None, parts)) or info.kind
