"""A file of what each request cost, which is written before the request is sent.

A line starts as the request's worst case, and is overwritten in place once the reply has come. So a kill
leaves the request counted as possibly spent, and a reply needs no new space on a disk that has filled.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ValidationError

from arena_core.records.schema import COLOURS, Colour, Record, Spend

LEDGER: Final = ".ledger.jsonl"
LINE_BYTES: Final = 400  # the least, with spaces to fill it


class Charge(BaseModel):
    """One request. It has neither `spend` nor `worst` if the provider refused it."""

    round: int
    side: Colour
    spend: Spend | None = None  # as the reply reported it
    worst: Spend | None = None  # if it may have been billed for more than was reported
    reply: str | None = None  # of a lesson or a bot, so that it is never bought twice
    capped: bool = False  # that reply stopped at the token cap
    needs: Spend | None = None  # in place of a request: the least that a cap must be to end this round
    terms: str = ""  # a digest of the settings and prices under which it needs that


class CostLedger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._charges: dict[int, Charge] = {}  # by their place in the file
        self._end = 0
        for line in path.read_bytes().splitlines(keepends=True) if path.exists() else []:
            if line.endswith(b"\n"):  # Otherwise the disk filled, and the request was never sent.
                with suppress(ValidationError):
                    self._charges[self._end] = Charge.model_validate_json(line)
                self._end += len(line)

    def __iter__(self) -> Iterator[Charge]:
        return iter(self._charges.values())

    def add(self, charge: Charge, room: int = 0) -> int:
        """Returns its place. `room` is the bytes to keep for a reply, which only the last line may have."""
        place, line = self._end, _line(charge, LINE_BYTES + room)
        self.path.touch()
        self._write(place, line, last=True)
        self._charges[place], self._end = charge, place + len(line)
        return place

    def settle(self, place: int, charge: Charge) -> None:
        self._charges[place] = charge
        line, last = _line(charge, LINE_BYTES), place == next(reversed(self._charges))
        with suppress(OSError):  # The worst case stands, and the next request meets the same fault.
            self._write(place, line, last)
            self._end = place + len(line) if last else self._end

    def reply(self, round: int, side: Colour) -> Charge | None:
        """The request that bought a reply for this round, if any did."""
        return next((c for c in self if (c.round, c.side) == (round, side) and c.reply is not None), None)

    def needs(self, round: int, terms: str) -> Spend | None:
        return {(c.round, c.terms): c.needs for c in self if c.needs}.get((round, terms))

    def adopt(self, record: Record) -> None:
        """Take in what the record has and this lacks, so that the two can be compared by counting."""
        for side in COLOURS:
            for name, ours, theirs in self._beside(record, side):
                for round, spend in theirs[len(ours) :]:
                    self.add(Charge(round=round, side=side).model_copy(update={name: spend}))

    def unrecorded(self, record: Record) -> list[Charge]:
        """What this has and the record lacks."""
        return [
            Charge(round=round, side=side).model_copy(update={name: spend})
            for side in COLOURS
            for name, ours, theirs in self._beside(record, side)
            for round, spend in ours[len(theirs) :]
        ]

    def _beside(
        self, record: Record, side: Colour
    ) -> Iterator[tuple[str, list[tuple[int, Spend]], list[tuple[int, Spend]]]]:
        """For each kind of amount: its name, this side's here, and this side's in the record."""
        for name, recorded in (("spend", record.spends), ("worst", record.possibly_spent)):
            ours = [(c.round, getattr(c, name)) for c in self if c.side == side and getattr(c, name)]
            yield name, ours, [(round, spend) for round, colour, spend in recorded if colour == side]

    def _write(self, place: int, line: bytes, last: bool) -> None:
        with self.path.open("r+b") as file:
            file.seek(place)
            file.write(line)
            if last:
                file.truncate()


def _line(charge: Charge, width: int) -> bytes:
    return charge.model_dump_json(exclude_defaults=True).encode().ljust(width - 1) + b"\n"


async def _tell_nobody(charge: Charge) -> None:
    pass


@dataclass(frozen=True)
class Account:
    """Where one side's requests are counted."""

    ledger: CostLedger
    side: Colour
    report: Callable[[Charge], Awaitable[None]] = _tell_nobody  # is told of each once it is settled
    keeps_replies: bool = False
