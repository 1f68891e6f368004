"""`arena site`."""

from pathlib import Path

import click

from arena_core.errors import BadInput
from arena_core.text import counted, printable
from arena_server.cli.options import PATH, echo_json, json_flag, records_argument, warn
from arena_server.cli.sharing import reasoning_flag


@click.command()
@records_argument
@click.option(
    "-o", "--out", type=PATH, default="site", metavar="DIR", show_default=True, help="Where to write it."
)
@reasoning_flag
@json_flag
def site(records: tuple[Path, ...], out: Path, reasoning: bool, as_json: bool) -> None:
    """Write a static site: ratings, and a gallery of battles that play from disk or from any web host."""
    from arena_server.viewer.site import INDEX, write_site

    if out.exists() and not out.is_dir():
        raise BadInput(f"{out} is a file; give -o a folder for the site.")
    shown = write_site(list(records), out, reasoning, warn)
    if as_json:
        echo_json({"file": out / INDEX, "battles": shown})
    else:
        click.echo(printable(f"Wrote {counted(shown, 'battle')}; open {out / INDEX}."))
