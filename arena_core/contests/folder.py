"""The folder that a contest's records go to, which is also all its memory of what has been played."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from arena_core.editions import EDITION
from arena_core.errors import BadInput
from arena_core.files import read_text
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record, SeatInfo
from arena_core.records.store import MOST_BYTES
from arena_core.records.versions import edition_of, editions


class _Result(BaseModel):
    winner: Colour | None


class _Head(BaseModel):
    series: str
    branch: None = None
    upgrade: None = None
    end: _Result | None
    tick: int
    sim: str
    prompt: str | None
    map: str
    seed: int
    mutators: list[str]
    round: int
    max_ticks: int = Field(alias="maxTicks")
    seats: dict[Colour, SeatInfo] = Field(min_length=2)

    @property
    def edition(self) -> int:
        commanders = {
            seat.versions["commander"] for seat in self.seats.values() if "commander" in seat.versions
        }
        # Mutators and rules files belong to no edition, but the prompt and the commanders still do.
        prompted = max((n for n, old in editions().items() if old.prompt == self.prompt), default=EDITION)
        commanded = max((n for n, old in editions().items() if old.commander in commanders), default=EDITION)
        return edition_of(self.sim, self.prompt, commanders) or min(prompted, commanded)


def _setting(battle: _Head | Record) -> tuple[object, ...]:
    return battle.map, tuple(battle.mutators), battle.round, battle.max_ticks


class Label(NamedTuple):
    """What the index knows of a record."""

    path: Path
    end: _Result | None
    tick: int
    edition: int
    setting: tuple[object, ...]

    def older_edition(self, planned: Record) -> int:
        """Its edition, if it is that battle under an earlier one; otherwise 0."""
        return self.edition if self.edition < EDITION and self.setting == _setting(planned) else 0


class FolderIndex:
    """The record of each planned battle in the folder; of two copies, one that is finished."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self._seen: set[str] = set()
        self._by_key: dict[str, Label] = {}
        self._by_players: dict[tuple[object, ...], list[Label]] = defaultdict(list)
        self.refresh()

    def refresh(self) -> None:
        """Take in the records that other commands have made since."""
        names = set(os.listdir(self.out) if self.out.is_dir() else ()) - self._seen  # noqa: PTH208 - far quicker
        self._seen |= names
        for path in sorted(self.out / name for name in names if name.endswith(".json")):
            with suppress(ValidationError, BadInput):
                if path.is_file():
                    self._add(path, _Head.model_validate_json(read_text(path, "record", MOST_BYTES)))

    def pass_over(self, path: Path) -> None:
        """This command made the record, and will not look for it."""
        self._seen.add(path.name)

    def find(self, key: str) -> Label | None:
        return self._by_key.get(key)

    def between(self, seats: dict[Colour, SeatInfo], seed: int) -> list[Label]:
        """The battles with this seed of these players, or of other versions of them."""
        return [label for players in _ways(seats) for label in self._by_players.get((seed, *players), [])]

    def _add(self, path: Path, head: _Head) -> None:
        label = Label(path, head.end, head.tick, head.edition, _setting(head))
        if head.end or head.series not in self._by_key:
            self._by_key[head.series] = label
        for players in _ways(head.seats):
            self._by_players[head.seed, *players].append(label)


def _ways(seats: dict[Colour, SeatInfo]) -> list[tuple[str, str]]:
    """By name, which outlasts a version, and by key, which outlasts a file's name."""
    blue, red = (Identity.of(seats[colour]) for colour in COLOURS)
    return [(blue.name, red.name), (blue.key, red.key)]


class Claim:
    """Something in the folder that one command at a time may play. A command that dies lets go of it."""

    def __init__(self, out: Path, name: str) -> None:
        self._lock = FileLock(out / f".{name}.lock", timeout=0, thread_local=False)

    def take(self) -> bool:
        """Whether this command now holds it."""
        with suppress(Timeout):
            self._lock.acquire()
        return self._lock.is_locked

    def release(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release(force=True)


@contextmanager
def claim(out: Path, name: str) -> Iterator[None]:
    """Keep a second copy of this contest out of the folder."""
    out.mkdir(parents=True, exist_ok=True)
    if not (contest := Claim(out, name)).take():
        raise BadInput(f"These players are already meeting in {out}; wait, or give another --out.")
    try:
        yield
    finally:
        contest.release()
