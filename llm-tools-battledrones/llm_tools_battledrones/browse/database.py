"""Any number of battles, copied into one database with a search index. The originals are only read."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, Final

from sqlite_utils import Database

from arena_core.analysis.chronicle import chances_of, turning_point
from arena_core.analysis.copies import originals_first
from arena_core.analysis.figures import Figures, first_own_round
from arena_core.analysis.review import Review, stored_review
from arena_core.analysis.stats.tables import Row, Stats
from arena_core.errors import BadInput
from arena_core.records.schema import COLOURS, Record
from arena_core.records.store import find_records, read_records
from arena_core.records.summary import Summary
from arena_core.text import clock, printable
from llm_tools_battledrones.logs import SUFFIX, copy_record, up_to_date

APPLICATION_ID: Final = 0x42447262  # In the file's header, so that `--save` knows what it may replace.

# Here they are tables, because Datasette searches only those, and facets them far faster.
_TABLES = {
    "thinking": """battle text, round integer, side text, model text, reasoning text, text text,
        tool_calls text, observation text, told text, input_tokens integer, cached_tokens integer,
        output_tokens integer, cost real, seconds real, turn_id text, player text, lost integer,
        lesson integer""",
    "refusals": """battle text, round integer, time text, side text, player text, class text, written text,
        message text""",
    "spend": """battle text, side text, model text, rounds integer, responses integer, input_tokens integer,
        cached_tokens integer, output_tokens integer, cost real, seconds real, player text,
        possibly_spent real""",
    "rounds": """battle text, round integer, time text, side text, player text, notes text, radio text,
        faults text, output text""",
    "orders": """battle text, round integer, side text, number integer, written text, ok integer, class text,
        message text""",
    "review": """battle text, number integer, side text, player text, round integer, time text, kind text,
        cost real, text text, saw text, hidden text, alternative text""",
    "battles": """battle text primary key, blue text, red text, winner text, loser text, reason text,
        length text, turning_round integer, last_round integer, map text, seed text, mutators text,
        round_seconds integer, record text, first_round integer, edition integer, conditions text,
        pair integer, score real""",
}
_SOURCES = {"rounds": "battle_rounds", "orders": "battle_orders"}
SEARCHED: Final = {
    "thinking": ["reasoning", "text", "tool_calls"],
    "rounds": ["notes", "radio", "output"],
    "refusals": ["written", "message"],
}

Rows = dict[str, list[Row]]


def gather(paths: Iterable[Path], target: Path, skip: Callable[[str], None]) -> list[str]:
    """Write the library of these battles to `target`, and return the notes that `stats` has on them.

    What cannot be read is named to `skip`.
    """
    stats, (records, lone_logs) = Stats(), _find(paths)
    with closing(Database(target)) as library, closing(up_to_date(Database(memory=True))) as blank:
        library.execute("pragma synchronous = off")  # After a crash it is only made again.
        library.execute(f"pragma application_id = {APPLICATION_ID}")
        for table, columns in _TABLES.items():
            library.execute(f"create table {table} ({columns})")

        def rows_of(path: Path, record: Record | None) -> Rows:
            logs = path.with_suffix(SUFFIX)
            try:
                return _rows(record, logs if logs.exists() else blank)
            except sqlite3.DatabaseError as error:
                skip(f"{logs} cannot be read ({error}).")
                return _rows(record, blank)

        added: list[tuple[str, Summary]] = []
        for battle, record in stats.read(read_records(records, skip) if records else []):
            assert battle.path
            rows = rows_of(battle.path, record)
            rows["battles"][0] |= _landmarks(record) | {"record": str(battle.path.resolve())}
            rows["review"] = _mistakes(stored_review(battle.path, record))
            rows["spend"] = _spend(record, rows["spend"])
            added.append((_add(library, battle.path, rows), battle))
        for path in lone_logs:
            rows = rows_of(path, None)
            _add(library, path, rows | {"battles": _stand_in(rows["thinking"])})
        if not library["battles"].count:
            raise BadInput("There is nothing to browse there; give a battle's record, or a folder of them.")
        for table in ("thinking", "rounds", "orders", "refusals"):
            library.table(table).create_index(["battle", "round"])
        _add_stats(library, stats, added)
        for table, searched in SEARCHED.items():
            library.table(table).enable_fts(searched, tokenize="porter")
    return stats.notes()


def is_library(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("pragma application_id").fetchone() == (APPLICATION_ID,))
    except sqlite3.DatabaseError:
        return False


def _find(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The records, and where a record would be for each log that has none, as a forge's has not."""
    found: list[Path] = []
    for path in paths:
        found += find_records([path]) + (sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [])
    records = dict.fromkeys(
        path.with_name(path.name.removesuffix(SUFFIX) + ".json") if path.name.endswith(SUFFIX) else path
        for path in found
    )
    return originals_first(filter(Path.exists, records)), [path for path in records if not path.exists()]


def _add(library: Database, path: Path, rows: Rows) -> str:
    """Returns the battle's name. That comes from its file, since battles in other folders may share an id."""
    names = (printable(path.stem + (f" ({copy})" if copy > 1 else "")) for copy in count(1))
    name = next(name for name in names if not library["battles"].count_where("battle = ?", [name]))
    for table, found in rows.items():
        library.table(table).insert_all(row | {"battle": name} for row in found)
    return name


def _add_stats(library: Database, stats: Stats, added: list[tuple[str, Summary]]) -> None:
    """The tables of `stats`, and its names for the players, which depend on who else is there."""
    tables, names, pairs = stats.tables(), stats.names(), stats.pair_numbers()
    with library.atomic():
        for name, battle in added:
            players = {colour: names[player.key] for colour, player in battle.players.items()}
            conditions = battle.conditions.describe(battle.mutators)
            library.execute(
                "update battles set (blue, red, edition, conditions, pair) = (?,?,?,?,?) where battle = ?",
                [*players.values(), battle.edition, conditions, pairs[battle.path], name],
            )
        for table in ("thinking", "refusals", "spend", "rounds", "review"):
            library.execute(
                f"""update {table} set player = coalesce((
                    select case side when 'blue' then blue else red end from battles
                    where battles.battle = {table}.battle
                ), player)"""
            )
    library.execute("create table mistakes (player text, times integer, class text, example text)")
    for table in ("players", "mistakes"):
        library.table(table).insert_all(tables[table])


def _rows(record: Record | None, logs: Path | Database) -> Rows:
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
        return {table: list(db[_SOURCES.get(table, table)].rows) for table in _TABLES if table != "review"}


def _spend(record: Record, logged: list[Row]) -> list[Row]:
    """From the record, as in `stats`. Only the log knows what a model in a chat used."""
    rows = []
    for side in COLOURS:
        seat, figures = record.seats[side], Figures.of(record, side)
        if seat.kind == "model" or figures.responses:
            rows.append(
                {
                    "side": side,
                    "model": printable(seat.player),
                    "input_tokens": figures.input,
                    "cached_tokens": figures.cached,
                    "output_tokens": figures.output,
                    **{
                        name: getattr(figures, name)
                        for name in ("rounds", "responses", "cost", "seconds", "possibly_spent")
                    },
                    "player": None,
                }
            )
        else:
            rows += [row for row in logged if row["side"] == side]
    return rows


def _mistakes(review: Review | None) -> list[Row]:
    fields = {"side", "round", "kind", "cost", "text", "saw", "hidden", "alternative"}
    return [
        {"number": number, "time": clock(mistake.tick), **mistake.model_dump(include=fields)}
        for number, mistake in enumerate(review.mistakes if review else [], 1)
    ]


def _landmarks(record: Record) -> dict[str, Any]:
    turn = turning_point(record, chances_of(record)) if record.end and record.end.winner else None
    return {
        "loser": record.end and record.end.loser,
        "score": record.score,
        "turning_round": turn and record.round_at(turn.tick),
        "first_round": first_own_round(record),
        "last_round": record.round_at(record.tick - 1),
    }


def _stand_in(thinking: list[Row]) -> list[Row]:
    """What a log says of its battle without the record."""
    players = {row["side"]: row["player"] or row["model"] for row in thinking}
    rounds = [row["round"] for row in thinking]
    return [players | {"first_round": 0, "last_round": max(rounds)}] if thinking else []
