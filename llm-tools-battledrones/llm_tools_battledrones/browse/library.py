"""Any number of battles, copied into one database with a search index. The originals are only read."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from arena_core.match.record import Record, other
from arena_core.study.battles import read_records
from arena_core.study.chronicle import turning_point
from arena_core.text import printable
from llm_tools_battledrones.logbook import SUFFIX, copy_record, up_to_date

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
    """Write the library of these records to `target`. What cannot be read is named to `skip`."""
    with closing(Database(target)) as library, closing(up_to_date(Database(memory=True))) as blank:
        for table, columns in _TABLES.items():
            library.execute(f"create table {table} ({columns})")
        for path, record in read_records(map(_record_of, paths), skip):
            # Its file's name stands for a battle, since copies and battles in other folders may share an id.
            name, copy = printable(path.stem), 1
            while library["battles"].count_where("battle = ?", [name]):
                copy += 1
                name = printable(f"{path.stem} ({copy})")
            logs = path.with_suffix(SUFFIX)
            try:
                rows = _rows(record, logs if logs.exists() else blank)
            except sqlite3.DatabaseError as error:
                skip(f"Cannot read {logs} ({error}), so that battle is shown without its models' thinking.")
                rows = _rows(record, blank)
            rows["battles"][0] |= _landmarks(record) | {"record": printable(str(path.resolve()))}
            for table, found in rows.items():
                library.table(table).insert_all(row | {"battle": name} for row in found)
        for table in ("thinking", "rounds", "orders"):
            library.table(table).create_index(["battle", "round"])
        for table, searched in _SEARCHED.items():
            library.table(table).enable_fts(searched, tokenize="porter")


def _record_of(path: Path) -> Path:
    """Naming a battle's log database is as good as naming its record."""
    return path.with_name(path.name.removesuffix(SUFFIX) + ".json") if path.name.endswith(SUFFIX) else path


def _rows(record: Record, logs: Path | Database) -> dict[str, list[dict[str, Any]]]:
    with closing(Database(memory=True)) as db:
        if isinstance(logs, Database):
            logs.conn.backup(db.conn)
        else:
            with closing(sqlite3.connect(f"{logs.resolve().as_uri()}?mode=ro", uri=True)) as original:
                original.backup(db.conn)
            up_to_date(db).execute("delete from battles")
        # SQLite decodes half a surrogate pair in a tool's arguments to bytes that are not UTF-8.
        db.conn.text_factory = lambda raw: raw.decode(errors="replace")
        copy_record(db, record)
        return {table: list(db[_SOURCES.get(table, table)].rows) for table in _TABLES}


def _landmarks(record: Record) -> dict[str, Any]:
    winner, turn = record.end and record.end.winner, turning_point(record)
    return {
        "loser": winner and other(winner),
        "turning_round": turn and record.round_at(turn.tick),
        "last_round": record.round_at(record.tick - 1),
    }
