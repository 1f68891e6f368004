"""Plays all the model seats of one battle at once, until it ends or has to pause."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from arena_core.match.record import COLOURS, Colour, Record
from arena_core.match.store import RecordFile
from arena_server.battle import Battle
from arena_server.exits import Paused
from llm_tools_battledrones.client import ArenaGone, Client
from llm_tools_battledrones.driver.flags import Terms, checked
from llm_tools_battledrones.driver.journal import Journal
from llm_tools_battledrones.driver.pilot import Pilot
from llm_tools_battledrones.driver.purse import Purse
from llm_tools_battledrones.logbook import copy_record

Note = Callable[[Colour, str | None], None]

# A cap holds for one command only, so it is not among these.
KEPT_TERMS: Final = {"retry_for", "request_timeout", "prices"}
# How long a pause waits for the other seat's response, to learn what it cost.
GRACE_SECONDS: Final = 3
# And the end of a battle, which under `--clock` can come while a model thinks.
LANDING_SECONDS: Final = 30


def prepare(record: Record, terms: Terms) -> None:
    """Keep in the record what `resume` goes on with."""
    record.driver |= terms.model_dump(mode="json", include=KEPT_TERMS, exclude_unset=True)


def resumed_terms(record: Record, terms: Terms) -> Terms:
    """These terms, over those that the record kept."""
    kept = {name: value for name, value in record.driver.items() if name in KEPT_TERMS}
    return checked(Terms, kept | terms.model_dump(exclude_unset=True))


async def play(battle: Battle, file: RecordFile, purse: Purse, note: Note | None = None) -> None:
    """Play a held battle until it is over and saved, or raise Paused with the cause."""
    control = Client(battle.urls.control, role="control")
    record = await _record(control)
    sides = [side for side in COLOURS if record.seats[side].kind == "model"]
    if not sides:
        await asyncio.wrap_future(battle.finished)
        return
    tell = note or (lambda side, text: None)
    try:
        with Journal(file) as journal:
            pilots = [
                Pilot(record, side, battle.urls.seats[side], control, purse, journal, partial(tell, side))
                for side in sides
            ]
            try:
                await _fly(pilots, battle)
            finally:
                with suppress(ArenaGone):  # It could not save, and says so itself.
                    copy_record(journal.db, await _record(control))
            journal.seal()
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Paused(f"Cannot write the logs of {file.path}: {cause}; mend that, then resume.") from None


async def _fly(pilots: list[Pilot], battle: Battle) -> None:
    finished = asyncio.wrap_future(battle.finished)
    flights = [asyncio.create_task(pilot.play()) for pilot in pilots]
    try:
        done, _ = await asyncio.wait({*flights, finished}, return_when=asyncio.FIRST_COMPLETED)
        if finished in done or not any(flight.exception() for flight in done):
            await asyncio.wait(flights, timeout=LANDING_SECONDS)
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(GRACE_SECONDS):
                    await asyncio.gather(*(pilot.asker.busy.acquire() for pilot in pilots))
        for flight in filter(asyncio.Task.done, flights):
            # If the arena has gone, `finished` has the cause. If the battle is over, nothing can pause it.
            with suppress(ArenaGone, *([Paused] if battle.state.end else [])):
                flight.result()
        await finished
    finally:
        for task in (*flights, finished):
            task.cancel()
        await asyncio.gather(*flights, finished, return_exceptions=True)


async def _record(control: Client) -> Record:
    return Record.model_validate_json((await control.post("record")).content)
