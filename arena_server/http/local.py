"""A battle that is saved as it is played. By itself it needs no server, and so starts quickly."""

import time
from collections.abc import Callable, Sequence
from typing import Final

from arena_core.battle.engine import Engine
from arena_core.errors import Paused
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record, Standing
from arena_core.records.store import RecordFile
from arena_core.sim.world import World
from arena_server.http.state import SideState, State

SAVE_WITHIN_SECONDS: Final = 1


def outside_seats(record: Record) -> list[Colour]:
    """The sides that are played through a URL."""
    return [colour for colour in COLOURS if record.seats[colour].kind in ("seat", "model", "human")]


def has_guests(record: Record) -> bool:
    """Whether someone has to be given a URL: an outside player or a person."""
    return record.has("seat") or record.has("human")


class LocalBattle:
    """Any thread may read `path`, `changes` and `state`.

    A round that a model, an outside player or a `py:` agent took part in may have cost money or effort, and
    is saved at once. Other rounds can be played again for nothing, so they are saved by the wall clock.
    """

    def __init__(self, file: RecordFile, observers: Sequence[Callable[[World], None]] = ()) -> None:
        self.path = file.path
        self._file = file
        self._engine = Engine(file.record, observers=observers)
        self.changes = self._engine.changes
        self._saves_every_round = bool(outside_seats(file.record)) or file.record.has("py")
        self._opened = time.monotonic()
        self._present: set[Colour] = set()
        self._save_by: float | None = self._opened  # At once, for what the caller changed.
        self._standings = self._measure()
        self.state = self._snapshot()

    def play_out(self) -> None:
        """Play a battle that has no outside seat to its end. However it stops, its whole rounds are saved."""
        try:
            while not self._engine.over:
                self._play_round()
        except BaseException:
            self._save()
            raise
        finally:
            self._engine.close()

    def save_soon(self) -> None:
        """Save a change that should outlive a crash, unless the round's own save comes first."""
        self._save_by = self._save_by or time.monotonic() + SAVE_WITHIN_SECONDS

    def _play_round(self) -> None:
        self._engine.play_round()
        is_due = self._save_by is not None and self._save_by <= time.monotonic()
        if is_due or self._saves_every_round or self._engine.over:
            self._save()
        else:
            self.save_soon()
        self._opened = time.monotonic()
        self._standings = self._measure()
        self.state = self._snapshot()

    def _save(self) -> None:
        self._save_by = None
        try:
            self._file.save()
        except FileNotFoundError:
            raise Paused(
                f"Cannot save {self.path}: its folder has been moved or deleted; "
                "resume the record from where it is now."
            ) from None
        except OSError as error:
            raise Paused(f"Cannot save {self.path}: {error.strerror}; mend that, then resume.") from None

    def _measure(self) -> dict[Colour, Standing]:
        return {colour: self._engine.standing(colour) for colour in COLOURS}

    def _snapshot(self) -> State:
        engine, record = self._engine, self._engine.record
        awaited = engine.waiting_for()
        sides = {
            colour: SideState(
                record.seats[colour].player,
                Identity.of(record.seats[colour]).name,
                self._standings[colour],
                record.usage[colour].model_copy(),
                awaited=colour in awaited,
                present=colour in self._present,
            )
            for colour in COLOURS
        }
        return State(
            round=engine.round,
            rounds=record.rounds,
            tick=engine.tick,
            max_ticks=record.max_ticks,
            end=record.end,
            opened=self._opened,
            sides=sides,
            radio=tuple(record.radio),
        )
