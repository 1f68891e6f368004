"""A battle's log database: llm's tables, and ours that say which round and side each response was for."""

import json
import sqlite3
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import click
from filelock import FileLock
from llm.migrations import migrate
from sqlite_utils import Database

from arena_core.analysis.figures import first_own_round
from arena_core.errors import BadInput
from arena_core.files import replace
from arena_core.records.identity import Identity
from arena_core.records.schema import Colour, Record, Spend
from arena_core.records.store import read_record
from arena_core.text import TICKS_PER_SECOND, clock, printable
from llm_tools_battledrones.logs.queueing import write_in_turn
from llm_tools_battledrones.logs.schema import migrations
from llm_tools_battledrones.providers.llm_log import wrap_llm_logging

SUFFIX = ".logs.db"


def open_logs(path: Path, milliseconds: int = 5000) -> Database:
    """The database at `path`, made or brought up to date. It waits so long for another program's lock."""
    if not path.exists():
        replace(path, _empty_logs())
    db = Database(path)
    try:
        db.execute(f"pragma busy_timeout = {milliseconds}")
        return up_to_date(db)
    except sqlite3.OperationalError:  # The disk's fault, or another writer's.
        db.close()
        raise
    except sqlite3.DatabaseError as error:
        db.close()
        raise BadInput(f"{path} is damaged ({error}); move it away to go on with a new log.") from None


def make_shared_log(path: Path) -> None:
    """Make the database that an `llm` command will log to, while other processes may be doing the same."""
    of_battle = path.name.endswith(SUFFIX) and _record_beside(path).exists()
    # A path that llm cannot use is for llm to complain of.
    with (
        suppress(OSError, sqlite3.Error, BadInput),
        FileLock(path.with_name(f".{path.name}.lock")),
        closing(open_logs(path) if of_battle else Database(path)) as db,
    ):
        migrate(db)  # type: ignore[no-untyped-call]


def _record_beside(database: Path) -> Path:
    return database.with_name(database.name.removesuffix(SUFFIX) + ".json")


@cache
def _empty_logs() -> bytes:
    """Made in memory: llm's migrations are slow, and one that a kill cuts short cannot be run again."""
    with closing(up_to_date(Database(memory=True))) as db:
        return bytes(db.conn.serialize())


def up_to_date(db: Database) -> Database:
    """The same database, with llm's migrations and ours applied."""
    migrate(db)  # type: ignore[no-untyped-call]
    migrations.apply(db)
    return db


def tie_turn(
    db: Database, turn_id: str, battle: str, round: int, side: Colour, spend: Spend, lesson: bool = False
) -> None:
    """Say whose round one of llm's turns belongs to, and what it cost."""
    row = (turn_id, battle, round, side, spend.input, spend.cached, spend.output, spend.cost, lesson)
    _put(db, "battle_turns", [row])


def copy_record(db: Database, record: Record) -> None:
    """Bring the result, and what each seat wrote and was answered, over from the record."""
    battle, end = record.id, record.end
    names = {colour: Identity.of(seat).name for colour, seat in record.seats.items()}
    result = (end.winner, end.reason) if end else (None, None)
    setup = (record.map, str(record.seed), ",".join(record.mutators), record.round // TICKS_PER_SECOND)
    rounds, orders = [], []
    for entry in record.log:
        if entry.round < first_own_round(record):
            continue
        key = (battle, entry.round, entry.side)
        time = clock(max(entry.round - 1, 0) * record.round)
        faults = ", ".join(entry.faults)
        rounds.append((*key, time, names[entry.side], entry.notes, entry.radio, faults, entry.output))
        for number, (order, answer) in enumerate(zip(entry.orders, entry.results, strict=False), 1):
            written = json.dumps(order, ensure_ascii=False)
            orders.append((*key, number, written, answer.ok, answer.refusal, answer.message))
    possibly_spent = [
        (battle, number, round, side, worst.input, worst.output, worst.cost)
        for number, (round, side, worst) in enumerate(record.possibly_spent, 1)
    ]
    with db.atomic():
        players = (names["blue"], names["red"])
        _put(db, "battles", [(battle, *players, *result, clock(record.tick), *setup)])
        _put(db, "battle_rounds", rounds)
        _put(db, "battle_orders", orders)
        _put(db, "battle_possibly_spent", possibly_spent)


def adopt_chat_log() -> None:
    """Make the running `llm` command wait its turn to log. If `-d` names a battle's log, keep that up."""
    if (context := click.get_current_context(silent=True)) is None:
        return
    write = partial(write_in_turn, note=lambda why: click.echo(f"Battle Drones is {why}.", err=True))
    wrap_llm_logging(write)
    if not (database := Path(str(context.params.get("database")))).name.endswith(SUFFIX):
        return

    def catch_up() -> None:
        # A player may have moved the record out of an agent's reach. The chat goes on without it.
        with closing(open_logs(database)) as db, suppress(BadInput):
            write(db, partial(copy_record, db, read_record(_record_beside(database))))

    catch_up()
    context.call_on_close(catch_up)


def _put(db: Database, table: str, rows: list[Any]) -> None:
    marks = ", ".join("?" * len(db[table].columns))
    safe = ([printable(value) if isinstance(value, str) else value for value in row] for row in rows)
    with db.atomic():
        db.conn.executemany(f"insert or replace into {table} values ({marks})", safe)
