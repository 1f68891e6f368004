"""From what a user types for a seat to its entry in the record, and from that to a player."""

import hashlib
import re
from pathlib import Path
from random import Random
from typing import Final

from arena_core.editions import COMMANDER_VERSION
from arena_core.errors import BadInput, unknown
from arena_core.files import read_text
from arena_core.players.bot import Bot, check_bot
from arena_core.players.commander import DIFFICULTIES, PERSONALITIES, Commander
from arena_core.players.player import Player
from arena_core.players.python import read_agent
from arena_core.players.scripted import Script, read_script
from arena_core.records.schema import Colour, Record, SeatInfo, SeatKind
from arena_core.text import one_line, quote

NAME_LENGTH: Final = 60
ANY: Final = "any"  # the personality that is drawn from the seed and the colour
REFERENCE: Final = "reference"  # a script, which a drill writes as it is dealt
LEAST_PERCENT, MOST_PERCENT = 20, 400  # of a commander's income
_NUMBER: Final = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,9})?%?")


def read_seat(spec: str) -> SeatInfo:
    """Whatever is not one of the arena's own seats is taken for a model, which the plugin checks."""
    kind, _, rest = spec.strip().partition(":")
    match kind.lower():
        case "ai":
            player = "ai:{}:{}".format(*_commander(rest))
            return SeatInfo(kind="ai", player=player, versions={"commander": COMMANDER_VERSION})
        case "scripted" if not rest:
            return SeatInfo(kind="scripted", player="scripted")
        case "reference" if not rest:
            return SeatInfo(kind="scripted", player=REFERENCE)
        case "scripted":
            source = read_text(Path(rest).expanduser(), "script")
            content = repr(sorted(read_script(source, rest).items()))
            return _from_file("scripted", rest, source, content)
        case "bot":
            if not rest:
                raise BadInput("A bot seat needs its file, as in bot:mine.py.")
            source = read_text(Path(rest).expanduser(), "bot")
            check_bot(source, rest)
            return _from_file("bot", rest, source, source.strip())
        case "py":
            return read_agent(rest)
        case "seat":
            return _named("seat", rest)
        case "human":
            return _named("human", rest)
        case "":
            raise BadInput(f"{quote(spec)} is no seat; name a player, such as ai:balanced:normal.")
    return SeatInfo(kind="model", player=one_line(spec))


def _named(kind: SeatKind, given: str) -> SeatInfo:
    name = one_line(given)[:NAME_LENGTH]
    return SeatInfo(kind=kind, player=f"{kind}:{name}" if name else kind)


def is_reference(info: SeatInfo) -> bool:
    return (info.kind, info.player) == ("scripted", REFERENCE)


def _from_file(kind: SeatKind, file: str, source: str, content: str) -> SeatInfo:
    """`content` is what makes it the same player as another file."""
    player = f"{kind}:{one_line(Path(file).stem)[:NAME_LENGTH]}"
    versions = {"source": hashlib.sha256(content.encode()).hexdigest()[:12]}
    return SeatInfo(kind=kind, player=player, versions=versions, source=source)


def _commander(spec: str) -> tuple[str, str]:
    """A personality or `any`, and a difficulty or a percentage."""
    personality, _, level = spec.lower().partition(":")
    personality, level = personality or "balanced", level or "normal"
    if personality in DIFFICULTIES or _NUMBER.fullmatch(personality):
        raise BadInput(
            f"A commander's personality comes before its difficulty, as in ai:balanced:{personality}."
        )
    if personality not in PERSONALITIES and personality != ANY:
        raise unknown("personality", personality, [*PERSONALITIES, ANY])
    if level in DIFFICULTIES:
        return personality, level
    if not _NUMBER.fullmatch(level):
        raise unknown("difficulty", level, DIFFICULTIES)
    percent = float(level.removesuffix("%"))
    if not (LEAST_PERCENT <= percent <= MOST_PERCENT and percent.is_integer()):
        raise BadInput(
            f"A commander's income is a whole percentage from {LEAST_PERCENT} to {MOST_PERCENT}, "
            f"as in ai:{personality}:115."
        )
    return personality, str(int(percent))


def handicap_of(info: SeatInfo) -> int:
    """The seat's handicap, in percent."""
    if info.kind != "ai":
        return 100
    level = _commander(info.player.removeprefix("ai:"))[1]
    return DIFFICULTIES[level].income if level in DIFFICULTIES else int(level)


def player_for(record: Record, colour: Colour) -> Player | None:
    """None for a seat that plays through the six tools."""
    info = record.seats[colour]
    # From the colour too, so that the two battles of a mirror pair differ.
    rng = Random(f"{record.seed} {colour}")
    match info.kind:
        case "ai":
            personality, level = _commander(info.player.removeprefix("ai:"))
            if personality == ANY:
                personality = rng.choice(list(PERSONALITIES))
            return Commander(personality, level if level in DIFFICULTIES else "normal", rng)
        case "scripted":
            return Script(info.source or "{}", info.player)
        case "bot":
            return Bot(info.source or "", info.player, rng)
    return None
