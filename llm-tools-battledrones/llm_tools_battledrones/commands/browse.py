"""`llm battledrones browse`."""

import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from arena_core.errors import BadInput
from arena_core.text import printable
from arena_server import interrupts
from arena_server.cli.options import PATH, echo_skipped, records_argument, warn
from arena_server.cli.recursive import recursive_flag


@click.command()
@records_argument
@recursive_flag
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="A free one if omitted.")
@click.option("--no-open", is_flag=True, help="Print the address without opening a browser.")
@click.option("--save", type=PATH, metavar="F.db", help="Write the database to this file, and serve nothing.")
def browse(records: tuple[Path, ...], port: int, no_open: bool, save: Path | None) -> None:
    """Read battles and their models' thinking in Datasette."""
    if save:
        _save(records, save)
    else:
        _serve(records, port, no_open)


def _save(records: tuple[Path, ...], target: Path) -> None:
    from llm_tools_battledrones.browse.database import gather, is_library
    from llm_tools_battledrones.logs import SUFFIX

    if target.name.lower().endswith(SUFFIX):
        raise BadInput(f"Only a battle's log may end in {SUFFIX}; give --save another name.")
    if target.exists() and not is_library(target):
        raise BadInput(f"{target} is there already, and browse did not write it; give --save another name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".") as folder:
        draft = Path(folder) / "battles.db"
        for note in gather(records, draft, echo_skipped):
            warn(note)
        draft.replace(target)
    click.echo(printable(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB)."))


def _serve(records: tuple[Path, ...], port: int, no_open: bool) -> None:
    from arena_server.loopback import ADDRESS, listen, serving
    from llm_tools_battledrones.browse.database import gather
    from llm_tools_battledrones.browse.site import application

    with listen(port) as listener, TemporaryDirectory(prefix="battledrones-") as folder:
        library = Path(folder) / "battles.db"
        notes = gather(records, library, echo_skipped)
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        with serving(application(library, notes), listener):
            click.echo(url)
            click.echo("Press Ctrl-C to stop.", err=True)
            if not no_open:
                webbrowser.open(url)
            interrupts.sleep_until_interrupted()
