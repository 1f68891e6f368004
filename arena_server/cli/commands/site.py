"""`arena site`."""

from functools import partial
from pathlib import Path

import click

from arena_core.text import counted, one_line, printable
from arena_server.cli.options import PATH, echo_json, json_flag, records_argument, warn
from arena_server.cli.recursive import recursive_flag
from arena_server.cli.sharing import reasoning_flag


@click.command()
@records_argument
@recursive_flag
@click.option(
    "-o", "--out", type=PATH, default="site", metavar="DIR", show_default=True, help="Where to write it."
)
@click.option("--title", metavar="TEXT", help="The heading of the first page.")
@reasoning_flag
@json_flag
def site(records: tuple[Path, ...], out: Path, title: str | None, reasoning: bool, as_json: bool) -> None:
    """Write a static site: ratings, and a gallery of battles that play from disk or from any web host.

    Run again, it writes only the pages that changed, and removes those of battles that are no longer given.
    """
    from arena_server.cli.terminal.counting import progress_of
    from arena_server.viewer.site import write_site
    from arena_server.viewer.site_folder import INDEX

    counts = write_site(
        records, out, title and one_line(title), reasoning, warn, partial(progress_of, noun="page")
    )
    if as_json:
        echo_json({"file": out / INDEX, **counts._asdict()})
        return
    kept = counts.battles - counts.written
    changes = f", kept {kept:,} unchanged" * bool(kept) + f", removed {counts.removed:,}" * bool(
        counts.removed
    )
    click.echo(printable(f"Wrote {counted(counts.written, 'battle')}{changes}; open {out / INDEX}."))
