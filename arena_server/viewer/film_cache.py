"""One record's film as a server hands it out: cut as it is asked for, and extended as the record grows."""

import threading
import time
from pathlib import Path
from typing import Any, Final

from arena_core.analysis.review import stored_review
from arena_core.errors import BadInput
from arena_core.records.identity import digest
from arena_core.records.schema import COLOURS, Colour, Record
from arena_core.records.store import is_being_played, read_record
from arena_server.viewer.film.film import Film

SECONDS_PER_DELIVERY: Final = 0.25
REELS_PER_DELIVERY: Final = 40


class FilmCache:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._film: Film | None = None
        self._film_id = 0
        self._stamp: tuple[int, int] | None = None
        self._round_opened = 0.0

    def deliver(self, reel: int, stamp: str, thinking: list[Colour] | None) -> dict[str, Any]:
        """The reels from this one on, for a page that has this stamp of the header.

        A stamp names the battle, the film and the state of the file. A film is cut into reels wherever its
        record stood, so a page cannot go on with another film of its battle, and is told to start again.
        """
        with self._lock:
            film = self._refresh()
            battle = digest(film.record.id, film.record.created, film.record.seed)
            current = f"{battle}-{self._film_id}-{self._stamp}"
            if stamp and not stamp.startswith(f"{battle}-"):
                raise BadInput("The record has been replaced by another; reload the page to see it.")
            if stamp and not stamp.startswith(f"{battle}-{self._film_id}-"):
                return {"reload": True}
            # The first reel goes out by itself, so that there is something to look at at once.
            deadline = time.monotonic() + (SECONDS_PER_DELIVERY if reel else 0)
            while len(film.reels) < reel + REELS_PER_DELIVERY and film.roll() and time.monotonic() < deadline:
                pass
            if stamp != current:
                film.review = stored_review(self.path, film.record)
            delivery = film.delivery(reel, REELS_PER_DELIVERY, with_header=stamp != current)
            live = film.record.end is None and is_being_played(self.path)
            waited = max(0, int(time.time() - self._round_opened))
            thinkers = _sure_to_be_thinking(film.record) if thinking is None else thinking
            seconds = [waited if live and colour in thinkers else None for colour in COLOURS]
            return delivery | {"stamp": current, "live": live, "thinking": seconds}

    def _refresh(self) -> Film:
        try:
            status = self.path.stat()
        except OSError:
            raise BadInput(f"The record {self.path.name} is no longer there.") from None
        if self._film is None or self._stamp != (status.st_mtime_ns, status.st_size):
            record, old = read_record(self.path), self._film and self._film.record
            if not old or (record.tick, record.openers) != (old.tick, old.openers):
                self._round_opened = status.st_mtime
            if self._film is None or not self._film.extend(record):
                self._film, self._film_id = Film(record), time.time_ns()
            self._stamp = status.st_mtime_ns, status.st_size
        return self._film


def _sure_to_be_thinking(record: Record) -> list[Colour]:
    """Of a battle that another process plays. With two seats that take time, the file does not say which."""
    slow = [colour for colour in COLOURS if record.seats[colour].kind in ("model", "seat", "human")]
    return slow if len(slow) == 1 else []
