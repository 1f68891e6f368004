"""A log database that the browser sends to go with a record, so that the minds can show reasoning."""

import sqlite3
from collections.abc import AsyncIterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from starlette.concurrency import run_in_threadpool

from arena_core.errors import BadInput
from arena_core.records.store import read_record
from arena_core.text import one_line
from arena_server.viewer.reasoning import THOUGHTS, reading

MOST_LOG_BYTES: Final = 500_000_000


async def keep_log(record: Path, content: AsyncIterable[bytes], name: str) -> None:
    """Put it beside the record, if it is that battle's. `name` is what the user knows it by."""
    name = one_line(name[:100])
    with TemporaryDirectory(dir=record.parent) as folder:
        draft = Path(folder, "draft.db")
        with draft.open("wb") as file:
            async for chunk in content:
                file.write(chunk)
                if file.tell() > MOST_LOG_BYTES:
                    raise BadInput(
                        f"{name} is too large to send; give the command the record's path instead."
                    )
        if fault := await run_in_threadpool(_fault_of, draft, record):
            raise BadInput(f"{name} {fault}; open the record without it.")
        draft.replace(record.with_suffix(".logs.db"))


def _fault_of(log: Path, record: Path) -> str | None:
    """Why the log cannot go with the record, if it cannot."""
    try:
        with reading(log) as db:
            if db.execute("select 1 from battles where battle = ?", [read_record(record).id]).fetchone():
                db.execute(THOUGHTS, {"round": None}).fetchall()
                return None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
            return "takes too long to read"
    return "is not the log of this battle"
