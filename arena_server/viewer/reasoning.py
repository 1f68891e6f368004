"""What the models thought, from the log database beside a record."""

import sqlite3
from contextlib import closing
from pathlib import Path

from arena_core.records.schema import COLOURS
from arena_core.text import printable


def read_reasoning(record: Path, round: int | None = None) -> dict[int, list[str]]:
    """By round, then by side: the reasoning and the prose of its responses. Empty without a database."""
    address = record.resolve().with_suffix(".logs.db").as_uri() + "?mode=ro"
    query = "select round, side, reasoning, text from thinking" + (
        "" if round is None else " where round = ?"
    )
    try:
        with closing(sqlite3.connect(address, uri=True)) as db:
            rows = db.execute(query, [] if round is None else [round]).fetchall()
    except sqlite3.Error:
        return {}
    thoughts: dict[int, list[str]] = {}
    for number, side, *texts in rows:
        if side in COLOURS and any(texts):
            sides, index = thoughts.setdefault(number, ["", ""]), COLOURS.index(side)
            sides[index] = printable("\n\n".join(str(text) for text in [sides[index], *texts] if text))
    return thoughts
