"""`llm battledrones browse`."""

import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from arena_server.cli.options import echo_skipped, records_argument


@click.command()
@records_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="A free one if omitted.")
@click.option("--no-open", is_flag=True, help="Print the address without opening a browser.")
def browse(records: tuple[Path, ...], port: int, no_open: bool) -> None:
    """Read battles and their models' thinking in Datasette."""
    from arena_server.loopback import ADDRESS, listen, serving
    from llm_tools_battledrones.browse.database import gather
    from llm_tools_battledrones.browse.site import site
    from llm_tools_battledrones.browse.spreadsheets import with_safe_csv

    with listen(port) as listener, TemporaryDirectory(prefix="battledrones-") as folder:
        library = Path(folder) / "battles.db"
        gather(records, library, echo_skipped)
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        with serving(with_safe_csv(site(library).app()), listener):
            click.echo(url)
            click.echo("Press Ctrl-C to stop.", err=True)
            if not no_open:
                webbrowser.open(url)
            threading.Event().wait()
