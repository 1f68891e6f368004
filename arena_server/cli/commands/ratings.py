"""`arena ratings`."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from arena_server.cli.options import echo_json, echo_skipped, json_flag, records_argument
from arena_server.cli.recursive import recursive_flag
from arena_server.cli.terminal.formats import table_flags, table_format, write_csv
from arena_server.cli.terminal.tables import console, say


@click.command()
@records_argument
@recursive_flag
@click.option("--bench", is_flag=True, help="Check the benches in these folders, and rank them by par.")
@json_flag
@table_flags
def ratings(records: tuple[Path, ...], bench: bool, as_json: bool) -> None:
    """Rate the players of these battles, on the Elo scale with 95% intervals.

    A folder stands for the records in it. Battles under unlike rules or prompts get tables of their own.
    """
    if bench:
        from arena_server.cli.bench_board import rate_benches

        rate_benches(records, as_json)
        return

    from rich.progress import Progress

    from arena_core.analysis.ratings import rate
    from arena_core.records.identity import is_sealed
    from arena_core.records.schema import RecordHead
    from arena_core.records.store import find_records, read_parts
    from arena_core.records.summary import Summary
    from arena_server.cli.terminal.ratings import show_ratings

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_interactive) as bars:
        found = read_parts(records, echo_skipped, RecordHead)
        reading = bars.track(found, len(find_records(records)), description="Reading")
        battles = [Summary.of(record) for _, record in reading]
        rating = bars.add_task("Rating", total=1)
        rated = rate(battles, lambda share: bars.update(rating, completed=share))
    screen = console(stderr=as_json)
    rows = [
        {**asdict(row), "table": number, "conditions": table.conditions, "edition": table.edition}
        | {"sealed": is_sealed(row.kind)}
        for number, table in enumerate(rated.tables, 1)
        for row in table.rows
    ]
    if as_json:
        echo_json(rows)
    elif table_format() == "csv":
        write_csv(sys.stdout, rows)
    else:
        show_ratings(screen, rated.tables)
    if not rated.tables:
        say(screen, "No battle here can be rated.")
    for note in rated.notes:
        say(screen, note)
