"""`arena export`."""

from pathlib import Path

import click

from arena_core import files
from arena_core.analysis.review import stored_review
from arena_core.records.store import read_record
from arena_server.cli.options import PATH, json_flag, warn
from arena_server.cli.sharing import announce, output_file, reasoning_flag, reasoning_for
from arena_server.viewer.export import export_page


@click.command()
@click.argument("record", type=PATH)
@click.option("-o", "--out", type=PATH, metavar="F.html", help="[default: the record's name, in this folder]")
@reasoning_flag
@json_flag
def export(record: Path, out: Path | None, reasoning: bool, as_json: bool) -> None:
    """Write a battle as one HTML file that plays from disk."""
    battle = read_record(record)
    out = output_file(out, record, ".html")
    page = export_page(battle, reasoning_for(record, reasoning), warn, review=stored_review(record, battle))
    files.replace(out, page.encode())
    announce(out, as_json)
