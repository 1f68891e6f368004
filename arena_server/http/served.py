"""A battle that a server holds: it plays each round when the seats are ready or the clock runs out."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress

from arena_core.battle.engine import Engine
from arena_core.contests.batch import result_of
from arena_core.errors import Paused
from arena_core.records.schema import COLOURS, Colour
from arena_core.records.store import RecordFile
from arena_server.http.human import HumanSeat
from arena_server.http.local import LocalBattle
from arena_server.http.tokens import Tokens
from arena_server.viewer.player.film import SideFilm


class ServedBattle(LocalBattle):
    """`path`, `tokens`, `urls`, `state`, `finished` and `wait` serve any thread; the rest the server's."""

    def __init__(self, file: RecordFile, tokens: Tokens) -> None:
        films = {c: SideFilm(c) for c in COLOURS if file.record.seats[c].kind == "human"}
        super().__init__(file, [film.see for film in films.values()])
        self.humans = {c: HumanSeat(file, self._engine.seats[c], film) for c, film in films.items()}
        self.tokens = tokens
        self.clock = file.record.clock
        self.revision = file.record.rules.revision  # of the sim
        self.urls = tokens.urls(file.record)
        self.guest_urls = tokens.urls(file.record, public=True)
        # Done once the battle is over and saved; raises Paused if a round could not be saved.
        self.finished: Future[None] = Future()
        self.finished.set_running_or_notify_cancel()  # A waiter that gives up must not cancel it.
        self.next_round = asyncio.Event()  # Set, and replaced, whenever a round closes or play stops.
        self.next_change = asyncio.Event()  # The same, and also whenever a person's page has more to show.
        self.notes: dict[Colour, str | None] = {}  # what holds up a model
        self.pause: Paused | None = None  # what stopped the driver
        self.reviewing = False  # a review is to be made once it is over, and has not been yet

        self._lock = asyncio.Lock()
        self._touched = asyncio.Event()
        self._stopped: str | None = None  # why, as told to players

    @asynccontextmanager
    async def between_rounds(self, or_finished: bool = False) -> AsyncIterator[Engine]:
        """The engine, while no round is being played. Raises Paused once play has stopped.

        With `or_finished`, a battle that is over and saved still answers, so that a seat hears how it ended.
        """
        async with self._lock:
            is_finished = self.finished.done() and not self.finished.exception()
            if self._stopped and not (or_finished and is_finished):
                raise Paused(self._stopped)
            try:
                yield self._engine
            finally:
                self.state = self._snapshot()
                self._touched.set()

    def greet(self, colour: Colour) -> None:
        """A seat has called, which may start the clock."""
        ran = self._clock_runs()
        self._present.add(colour)
        if self._clock_runs() and not ran:
            self._opened = time.monotonic()

    def announce(self) -> None:
        """Wake the pages that wait for a change."""
        self.next_change.set()
        self.next_change = asyncio.Event()

    def wait(self) -> None:
        """Block until the battle is `finished`, and raise what stopped it."""
        result_of(self.finished)

    async def play(self) -> None:
        """Close rounds as they fall due, until `stop` or a failure."""
        try:
            while await self._do_what_is_due():
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._time_to_spare()):
                        await self._touched.wait()
        except Exception as error:
            if not self.finished.done():
                self.finished.set_exception(error)
            raise
        finally:
            self._stopped = self._stopped or "The arena has failed; its terminal says why."
            self.next_round.set()
            self.announce()
            self._engine.close()

    def stop(self) -> None:
        """Make `play` return, once the round that it may be playing is saved."""
        self._stopped = self._stopped or "The arena has stopped; once the battle is resumed, call again."
        self._touched.set()

    async def _do_what_is_due(self) -> bool:
        async with self._lock:
            self._touched.clear()
            now, stopping = time.monotonic(), self._stopped is not None
            closes = self._closes_at()
            # In threads, so that neither a slow bot nor a slow disk holds up the other battles.
            if closes is not None and closes <= now and not stopping:
                await asyncio.to_thread(self._play_round)
                self.next_round.set()
                self.next_round = asyncio.Event()
                self.announce()
            elif self._save_by is not None and (self._save_by <= now or stopping):
                await asyncio.to_thread(self._save)
            if self._engine.over and not self.finished.done():
                self.finished.set_result(None)
            return not stopping

    def _play_round(self) -> None:
        for human in self.humans.values():
            human.close_round()
        super()._play_round()
        for human in self.humans.values():
            human.open_round()

    def seconds_left(self) -> float | None:
        """Until the clock closes this round, if it runs."""
        return (
            max(0, self._opened + self.clock - time.monotonic())
            if self.clock and self._clock_runs()
            else None
        )

    def _clock_runs(self) -> bool:
        """Not before the first call, an outside player's if there is one: pasting a command takes time."""
        seats = self._engine.record.seats
        starters = {colour for colour in COLOURS if seats[colour].kind in ("seat", "human")} or set(COLOURS)
        return bool(self.clock and starters & self._present)

    def _closes_at(self) -> float | None:
        if self._engine.over:
            return None
        if not self._engine.waiting_for():
            return self._opened
        return self._opened + self.clock if self.clock and self._clock_runs() else None

    def _time_to_spare(self) -> float | None:
        deadlines = [when for when in (self._closes_at(), self._save_by) if when is not None]
        return min(deadlines) - time.monotonic() if deadlines else None

    def _save(self) -> None:
        try:
            super()._save()
        except Paused:
            self._stopped = "The battle is paused, because the arena cannot save it."
            raise
