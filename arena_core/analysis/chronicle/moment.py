"""One line of a chronicle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from arena_core.records.schema import Colour
from arena_core.text import clock, counted

Kind = Literal["contact", "raid", "fight", "tech", "sale", "calldown", "turning_point", "ending"]


@dataclass(frozen=True, slots=True)
class Moment:
    tick: int
    until: int
    kind: Kind
    side: Colour | None  # who did it, or gained by it
    at: tuple[int, int] | None  # a tile in blue's frame
    text: str  # one sentence, with nothing in it that a player wrote


def chronicle_text(moments: Iterable[Moment]) -> str:
    return "\n".join(f"{clock(moment.tick):>5} {moment.text}" for moment in moments)


def tally(kinds: Iterable[str], most: int = 4) -> str:
    """`3 stingers, a turret and 2 more`, commonest first."""
    counts = Counter(kinds).most_common()
    words = [counted(count, kind) if count > 1 else named(kind) for kind, count in counts[:most]]
    if rest := sum(count for _, count in counts[most:]):
        words.append(f"{rest} more")
    if len(words) < 2:
        return words[0] if words else "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"


def named(kind: str) -> str:
    return "the HQ" if kind == "hq" else f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind}"
