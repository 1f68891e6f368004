"""What the models thought, from the log database beside a record."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from arena_core.records.schema import COLOURS
from arena_core.text import printable

MOST_SECONDS: Final = 20  # of the processor's time, since a log's views are its own and may never end

# The log is only read, and an older one has no column `lost`. Each attempt at a round has a thread of its
# own. A chat's responses are tied to no round, and a lesson has no observation, so neither is ever lost.
THOUGHTS: Final = """
    select said.round, said.side, reasoning, text, observation is not null and turns.thread_id != (
        select thread_id from battle_turns later join turns on turns.id = later.turn_id
        where (later.round, later.side) = (tied.round, tied.side) order by later.rowid desc limit 1
    )
    from thinking said
        join turns on turns.id = said.turn_id left join battle_turns tied on tied.turn_id = said.turn_id
    where :round is null or said.round = :round order by said.round, said.turn_id
"""


@contextmanager
def reading(log: Path) -> Iterator[sqlite3.Connection]:
    """A log, only to be read. Its queries are interrupted once they have taken too long."""
    deadline = time.thread_time() + MOST_SECONDS
    with closing(sqlite3.connect(f"{log.resolve().as_uri()}?mode=ro", uri=True)) as db:
        db.set_progress_handler(lambda: time.thread_time() > deadline, 100_000)
        yield db


def read_reasoning(record: Path, round: int | None = None) -> dict[int, list[str]]:
    """By round, blue's and red's reasoning and prose. Empty without a database.

    Where a round was lost and played again, two more follow: those of each side's lost attempts.
    """
    try:
        with reading(record.resolve().with_suffix(".logs.db")) as db:
            rows = db.execute(THOUGHTS, {"round": round}).fetchall()
    except sqlite3.Error:
        return {}
    thoughts: dict[int, list[str]] = {}
    for number, side, *texts, lost in rows:
        if side in COLOURS and any(texts):
            sides, index = thoughts.setdefault(number, ["", ""]), COLOURS.index(side) + 2 * bool(lost)
            sides += ["", ""] * (index >= len(sides))
            sides[index] = printable("\n\n".join(str(text) for text in [sides[index], *texts] if text))
    return thoughts
