"""Writing to a log database that another program may be writing to, as both sides do when a battle ends.

SQLite's own waiting is not used for long: nobody is told of it, and it does not hear Ctrl-C.
"""

import sqlite3
from collections.abc import Callable
from typing import Any, Final, TypeVar

from sqlite_utils import Database
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_delay,
    wait_random,
)

Value = TypeVar("Value")
Note = Callable[[str | None], None]  # shows why there is a wait, or clears that

PATIENCE_SECONDS: Final = 900
QUIET_SECONDS: Final = 1  # A shorter wait is not worth a word.
ONE_TRY_MILLISECONDS: Final = 50
LOCKED: Final = "waiting for another program to let go of the log database"


def _at_once(db: Database, write: Callable[[], object]) -> None:
    """Do `write` as one transaction, or fail quickly if the database is locked.

    It takes the lock first, because SQLite fails a transaction that has read while another was writing.
    """
    if db.conn.in_transaction:  # The caller's own, which is not ours to commit.
        write()
        return
    [before] = db.execute("pragma busy_timeout").fetchone()
    db.execute(f"pragma busy_timeout = {ONE_TRY_MILLISECONDS}")
    try:
        with db.conn:
            db.conn.execute("begin immediate")
            write()
    finally:
        db.execute(f"pragma busy_timeout = {before}")


def write_in_turn(db: Database, write: Callable[[], object], note: Note) -> None:
    """Do `write` as one transaction, once the database is not locked."""
    Retrying(**_patience(note))(_at_once, db, write)


async def write_in_turn_async(db: Database, write: Callable[[], object], note: Note) -> None:
    """The same, while other seats and battles go on."""
    await when_unlocked(lambda: _at_once(db, write), note)


async def when_unlocked(action: Callable[[], Value], note: Note) -> Value:
    async def attempt() -> Value:
        return action()

    retrying = AsyncRetrying(**_patience(note))
    value: Value = await retrying(attempt)
    if retrying.statistics["attempt_number"] > 1:
        note(None)
    return value


def _is_locked(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _patience(note: Note) -> dict[str, Any]:
    told = False

    def tell(state: RetryCallState) -> None:
        nonlocal told
        if not told and (state.seconds_since_start or 0) > QUIET_SECONDS:
            told = True
            note(LOCKED)

    return {
        "retry": retry_if_exception(_is_locked),
        "wait": wait_random(0.05, 0.2),
        "stop": stop_after_delay(PATIENCE_SECONDS),
        "before_sleep": tell,
        "reraise": True,
    }
