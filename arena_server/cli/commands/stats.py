"""`arena stats`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Final

import click

from arena_core.records.store import read_record
from arena_server.cli.options import PATH, echo_json, echo_skipped, json_flag, records_argument
from arena_server.cli.recursive import recursive_flag
from arena_server.cli.terminal.formats import table_flags, table_format, write_csv
from arena_server.cli.terminal.tables import console, say

TABLES: Final = ("battles", "players", "colours", "maps", "openers", "minutes", "mistakes")


@click.command()
@records_argument
@recursive_flag
@click.option(
    "--table",
    "only",
    type=click.Choice(TABLES, case_sensitive=False),
    help="Just this table. With --csv the default is battles: a row for each side of each.",
)
@click.option("--prices", type=PATH, metavar="FILE", help="Price the models in this TOML file anew.")
@json_flag
@table_flags
def stats(records: tuple[Path, ...], only: str | None, prices: Path | None, as_json: bool) -> None:
    """Results, pacing, refusals, tokens and cost. For one record, also the story of the battle.

    A folder stands for the records in it.
    """
    from arena_core.analysis.chronicle import chronicle
    from arena_core.analysis.copies import originals_first
    from arena_core.analysis.prices import load_prices
    from arena_core.analysis.stats.tables import Stats
    from arena_core.records.schema import RecordWithLog
    from arena_core.records.store import find_records, read_parts
    from arena_server.cli.terminal.stats import show_report

    as_csv = table_format() == "csv"
    figures = Stats(load_prices(prices))
    found = read_parts(originals_first(find_records(records)), echo_skipped, RecordWithLog)
    paths = [battle.path for battle, _ in figures.read(found)]
    tables, summary = figures.tables(), figures.summary()
    alone = read_record(paths[0]) if len(paths) == 1 and paths[0] and not only and not as_csv else None
    moments = chronicle(alone) if alone else []

    if as_csv:
        write_csv(sys.stdout, tables[only or "battles"])
    elif as_json:
        story = {"chronicle": [asdict(moment) for moment in moments]} if alone else {}
        echo_json(tables[only] if only else {"summary": summary, **tables, **story, "notes": figures.notes()})
    else:
        show_report(console(), summary, tables, only, alone, moments)
    screen = console(stderr=as_json)
    for note in figures.notes():
        say(screen, note)
