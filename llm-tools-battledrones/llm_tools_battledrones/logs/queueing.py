"""Lets two `llm` processes log to one database at the same moment, as both sides do when a battle ends.

llm reads before it writes within a transaction, and SQLite fails such a one at once if another process is
writing. The loser's whole game would go unlogged.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Final

import llm
from sqlite_utils import Database

PATIENCE_MILLISECONDS: Final = 300_000


@contextmanager
def in_turn(db: Database) -> Iterator[None]:
    """A transaction that starts by waiting for any other writer to finish."""
    if db.conn.in_transaction:  # The caller's own, which is not ours to commit.
        yield
        return
    db.execute(f"pragma busy_timeout = {PATIENCE_MILLISECONDS}")
    with db.conn:
        db.conn.execute("begin immediate")
        yield


@cache
def make_llm_log_in_turn() -> None:
    """For the rest of this process. llm has no hook around its logging, so its method is wrapped."""
    log_to_db = llm.Response.log_to_db

    def log_in_turn(self: llm.Response, db: Database) -> None:
        with in_turn(db):
            log_to_db(self, db)  # type: ignore[no-untyped-call]

    llm.Response.log_to_db = log_in_turn  # type: ignore[method-assign, assignment]
