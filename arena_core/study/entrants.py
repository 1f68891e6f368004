"""Who counts as one player when results are added up."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple, Self

from arena_core.match.record import SeatInfo, SeatKind
from arena_core.text import one_line

_FILES: Final = ("bot", "scripted")


def digest(*parts: object) -> str:
    """A short name for any JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Entrant(NamedTuple):
    """A model with its settings, a commander at one version, or the text of a bot or script."""

    kind: SeatKind
    name: str  # with its settings, as a seat is typed
    edition: str = ""  # a commander's version, or a digest of the text

    @classmethod
    def of(cls, seat: SeatInfo) -> Self:
        settings = [
            f"{key}={value if isinstance(value, str) else json.dumps(value, sort_keys=True)}"
            for key, value in sorted(seat.settings.items())
        ]
        edition = seat.versions.get("source" if seat.kind in _FILES else "commander", "")
        return cls(seat.kind, one_line(",".join([seat.player, *settings])), one_line(edition))

    @property
    def key(self) -> str:
        """Equal for the same player. A file is known by its content, whatever it is called."""
        by_content = self.kind in _FILES and self.edition
        return f"{self.kind} {'' if by_content else self.name} {self.edition}"


def labels(entrants: Iterable[Entrant]) -> dict[str, str]:
    """What to call each player, by key: its name, with its edition where two players share the name."""
    players = {entrant.key: entrant for entrant in sorted(set(entrants), reverse=True)}
    namesakes = Counter(entrant.name for entrant in players.values())
    return {
        key: entrant.name + (f"@{entrant.edition[:8] or entrant.kind}" if namesakes[entrant.name] > 1 else "")
        for key, entrant in players.items()
    }
