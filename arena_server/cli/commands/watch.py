"""`arena watch`."""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import click

from arena_core.records.store import read_record
from arena_core.text import clock
from arena_server.cli.options import echo_json, json_flag, program
from arena_server.loopback import ADDRESS, listen, serving
from arena_server.viewer.gallery import Gallery
from arena_server.viewer.live import open_browser


@click.command()
@click.argument("record", required=False)
@click.option("--port", type=click.IntRange(0, 65_535), default=0, metavar="N", help="[default: a free one]")
@click.option("--no-open", is_flag=True, help="Print the URL, and start no browser.")
@click.option("-r", "--recursive", is_flag=True, help="List subfolders to any depth, not only the first.")
@json_flag
def watch(record: str | None, port: int, no_open: bool, recursive: bool, as_json: bool) -> None:
    """Watch a battle in the browser, until Ctrl-C.

    RECORD is a file, finished or still being played, or a link to one. With a folder, or nothing, you get a
    list of its battles, or of those in `battles`.
    """
    serve_viewer(record, port, no_open, recursive, as_json)


def serve_viewer(
    record: str | None,
    port: int = 0,
    no_open: bool = False,
    recursive: bool = False,
    as_json: bool = False,
    tick: int = 0,
) -> None:
    is_link = record is not None and record.lower().startswith(("http://", "https://"))
    path = Path("battles" if record is None or is_link else record)
    is_file = record is not None and not is_link and not path.is_dir()
    if is_file:
        read_record(path)  # A sentence here is better than a browser with one in it.
    with TemporaryDirectory() as scratch, listen(port) as listener:
        gallery = Gallery(path.parent if is_file else path, Path(scratch), program(), recursive)
        address = gallery.address_of(path) if is_file else gallery.address
        if is_link:
            address += "?" + urlencode({"link": record})
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}{address}" + (f"#{clock(tick)}" if tick else "")
        # Ctrl-C is how this command should end.
        with suppress(KeyboardInterrupt), serving(gallery.app(), listener):
            if as_json:
                echo_json({"watch": url})
            click.echo(f"Watching at {url}\nPress Ctrl-C to stop.", err=as_json)
            if not no_open:
                open_browser(url)
            while True:
                time.sleep(3600)
