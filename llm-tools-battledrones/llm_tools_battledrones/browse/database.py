"""Any number of battles, copied into one database with a search index. The originals are only read."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from arena_core.analysis.chronicle import turning_point
from arena_core.errors import BadInput
from arena_core.records.schema import Record, other
from arena_core.records.store import find_records, read_records
from arena_core.text import printable
from llm_tools_battledrones.logs import SUFFIX, copy_record, up_to_date

# Here they are tables, because Datasette searches only those, and facets them far faster.
_TABLES = {
    "thinking": """battle text, round integer, side text, model text, reasoning text, text text,
        tool_calls text, observation text, told text, input_tokens integer, cached_tokens integer,
        output_tokens integer, cost real, seconds real, turn_id text""",
    "refusals": """battle text, round integer, time text, side text, player text, class text, written text,
        message text""",
    "spend": """battle text, side text, model text, rounds integer, responses integer, input_tokens integer,
        cached_tokens integer, output_tokens integer, cost real, seconds real""",
    "rounds": """battle text, round integer, time text, side text, player text, notes text, radio text,
        faults text, output text""",
    "orders": """battle text, round integer, side text, number integer, written text, ok integer, class text,
        message text""",
    "battles": """battle text primary key, blue text, red text, winner text, loser text, reason text,
        length text, turning_round integer, last_round integer, map text, seed text, mutators text,
        round_seconds integer, record text""",
}
_SOURCES = {"rounds": "battle_rounds", "orders": "battle_orders"}
_SEARCHED = {
    "thinking": ["reasoning", "text", "tool_calls"],
    "rounds": ["notes", "radio", "output"],
    "refusals": ["written", "message"],
}


def gather(paths: Iterable[Path], target: Path, skip: Callable[[str], None]) -> None:
    """Write the library of these battles to `target`. What cannot be read is named to `skip`."""
    with closing(Database(target)) as library, closing(up_to_date(Database(memory=True))) as blank:
        library.execute("pragma synchronous = off")  # It lasts only as long as the command.
        for table, columns in _TABLES.items():
            library.execute(f"create table {table} ({columns})")
        for path, record in _battles(paths, skip):
            logs = path.with_suffix(SUFFIX)
            try:
                rows = _rows(record, logs if logs.exists() else blank)
            except sqlite3.DatabaseError as error:
                skip(f"{logs} cannot be read ({error}).")
                rows = _rows(record, blank)
            if record:
                rows["battles"][0] |= _landmarks(record) | {"record": str(path.resolve())}
            else:
                rows["battles"] = _stand_in(rows["thinking"])
            name = _name(library, path)
            for table, found in rows.items():
                library.table(table).insert_all(row | {"battle": name} for row in found)
        if not library["battles"].count:
            raise BadInput("There is nothing to browse there; give a battle's record, or a folder of them.")
        for table in ("thinking", "rounds", "orders"):
            library.table(table).create_index(["battle", "round"])
        for table, searched in _SEARCHED.items():
            library.table(table).enable_fts(searched, tokenize="porter")


def _battles(paths: Iterable[Path], skip: Callable[[str], None]) -> Iterator[tuple[Path, Record | None]]:
    """Each record's path, and the record. A log database may have none, as a forge's has not."""
    found: list[Path] = []
    for path in paths:
        found += find_records([path]) + (sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [])
    records = dict.fromkeys(
        path.with_name(path.name.removesuffix(SUFFIX) + ".json") if path.name.endswith(SUFFIX) else path
        for path in found
    )
    yield from ((path, None) for path in records if not path.exists())
    if present := [path for path in records if path.exists()]:
        yield from read_records(present, skip)


def _name(library: Database, path: Path) -> str:
    """From its file, since copies of a battle and battles in other folders may share an id."""
    names = (printable(path.stem + (f" ({copy})" if copy > 1 else "")) for copy in count(1))
    return next(name for name in names if not library["battles"].count_where("battle = ?", [name]))


def _rows(record: Record | None, logs: Path | Database) -> dict[str, list[dict[str, Any]]]:
    with closing(Database(memory=True)) as db:
        if isinstance(logs, Database):
            logs.conn.backup(db.conn)
        else:
            with closing(sqlite3.connect(f"{logs.resolve().as_uri()}?mode=ro", uri=True)) as original:
                original.backup(db.conn)
            up_to_date(db)
        if record:
            for table in ("battles", *_SOURCES.values()):
                db.execute(f"delete from {table}")
            copy_record(db, record)
        return {table: list(db[_SOURCES.get(table, table)].rows) for table in _TABLES}


def _landmarks(record: Record) -> dict[str, Any]:
    winner, turn = record.end and record.end.winner, turning_point(record)
    return {
        "loser": winner and other(winner),
        "turning_round": turn and record.round_at(turn.tick),
        "last_round": record.round_at(record.tick - 1),
    }


def _stand_in(thinking: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What a log says of its battle without the record."""
    players = {row["side"]: row["model"] for row in thinking}
    return [players | {"last_round": max(row["round"] for row in thinking)}] if thinking else []
