"""Who counts as one player when results are added up."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple, Self

from arena_core.records.schema import SeatInfo, SeatKind
from arena_core.text import one_line

_FILES: Final = ("bot", "scripted")


def is_sealed(kind: str) -> bool:
    """Whether the fog surely hides things. Python runs in the battle's process, with all of it in reach."""
    return kind != "py"


def marked(name: str, kind: str) -> str:
    """A name for a table, with a star if the player is not sealed from the fog."""
    return name if is_sealed(kind) else f"{name} *"


def unsealed_note(kinds: Iterable[str]) -> list[str]:
    note = "* Not sealed from the fog: a py: player runs with no sandbox, and could read the whole battle."
    return [] if all(map(is_sealed, kinds)) else [note]


def digest(*parts: object) -> str:
    """A short name for any JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Identity(NamedTuple):
    """A model with its settings, a commander at one version, or the text of a bot or script."""

    kind: SeatKind
    name: str  # with its settings, as a seat is typed
    version: str = ""  # a commander's version, or a digest of the text

    @classmethod
    def of(cls, seat: SeatInfo) -> Self:
        settings = [
            f"{key}={value if isinstance(value, str) else json.dumps(value, sort_keys=True)}"
            for key, value in sorted(seat.settings.items())
        ]
        version = seat.versions.get("source" if seat.kind in (*_FILES, "py") else "commander", "")
        return cls(seat.kind, one_line(",".join([seat.player, *settings])), one_line(version))

    @property
    def short_name(self) -> str:
        """For a scoreboard or a card: the name and its settings, without a model's provider or `seat:`."""
        player, comma, settings = self.name.partition(",")
        if self.kind == "model":
            player = player.rpartition("/")[2]
        elif self.kind in ("seat", "human"):
            player = player.removeprefix(f"{self.kind}:")
        return (player + comma + settings)[:200]

    @property
    def key(self) -> str:
        """Equal for the same player. A file is known by its content, whatever it is called."""
        by_content = self.kind in _FILES and self.version
        return f"{self.kind} {'' if by_content else self.name} {self.version}"


def labels(identities: Iterable[Identity]) -> dict[str, str]:
    """What to call each player, by key: its name, with its version where two players share the name."""
    players = {identity.key: identity for identity in sorted(set(identities), reverse=True)}
    namesakes = Counter(identity.name for identity in players.values())
    return {
        key: identity.name
        + (f"@{identity.version[:8] or identity.kind}" if namesakes[identity.name] > 1 else "")
        for key, identity in players.items()
    }
