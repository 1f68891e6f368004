"""A log database that the browser sends to go with a record, so that the minds can show reasoning."""

import sqlite3
from collections.abc import AsyncIterable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from starlette.concurrency import run_in_threadpool

from arena_core.errors import BadInput
from arena_core.records.store import read_record
from arena_core.text import one_line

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
        if not await run_in_threadpool(_is_log_of, draft, record):
            raise BadInput(f"{name} is not the log of this battle; open the record without it.")
        draft.replace(record.with_suffix(".logs.db"))


def _is_log_of(log: Path, record: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(log)) as db:
        return bool(db.execute("select 1 from battles where battle = ?", [read_record(record).id]).fetchone())
    return False
