"""`--watch`: a browser on a battle that this process is playing."""

import re
import secrets
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from starlette.applications import Starlette
from starlette.types import Receive, Scope, Send

from arena_core import files
from arena_core.errors import BadInput
from arena_core.records.schema import Colour
from arena_core.records.store import read_record
from arena_server.loopback import ADDRESS, listen, serving
from arena_server.viewer.routes import viewer_routes

# A page that has asked for nothing for this long has been closed, or was never opened.
SILENCE_SECONDS: Final = 15
# A page that has lost its server tries again every 2 seconds, so it is back within this long.
RETURN_SECONDS: Final = 4
_URL: Final = re.compile(r"http://[\d.]+:(?P<port>\d{1,5})/watch/(?P<token>watch-[0-9a-f]{24})/")


def open_browser(url: str) -> None:
    # In a thread, because a browser that runs in the terminal or is slow to start would hold up the caller.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@contextmanager
def watching(
    record: Path, kept: Path, thinking: Callable[[], list[Colour]] | None = None, opens: bool = True
) -> Iterator[str]:
    """Show a record as it grows. Leaving waits until the page can do without its server.

    The file `kept` holds the address until the battle ends, so that a page goes on when play is resumed.
    With `opens` a browser is started, unless such a page comes back.
    """
    old = _old_address(kept)
    listener, token = old or (listen(0), f"watch-{secrets.token_hex(12)}")
    url = f"http://{ADDRESS}:{listener.getsockname()[1]}/watch/{token}/"
    app = Starlette(routes=viewer_routes({token: record}.get, thinking and (lambda _: thinking())))
    handed_over = threading.Event()
    gives_up = time.monotonic() + (SILENCE_SECONDS if opens else RETURN_SECONDS)
    # A quick battle is well on by the time a browser is up, and should still be seen from its start.
    start = "" if read_record(record).tick else "?start"
    opener = threading.Timer(RETURN_SECONDS if old else 0, open_browser, [url + start])

    async def observed(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal gives_up
        if not scope.get("path", "").startswith(f"/watch/{token}/"):
            return await app(scope, receive, send)
        opener.cancel()
        await app(scope, receive, send)
        gives_up = time.monotonic() + SILENCE_SECONDS
        # The page's last request, once it has the whole film, is for all of the reasoning.
        if scope["path"].endswith("/reasoning") and not scope["query_string"]:
            handed_over.set()
        return None

    with listener, serving(observed, listener):
        files.replace(kept, url.encode(), mode=0o600)
        if opens:
            opener.start()
        try:
            yield url + start
            kept.unlink(missing_ok=True)
            while not handed_over.wait(0.2) and time.monotonic() < gives_up:
                pass
        finally:
            opener.cancel()


def _old_address(kept: Path) -> tuple[socket.socket, str] | None:
    """A listener at the port that the battle was last watched at, and its token, if the port is free."""
    with suppress(BadInput, OverflowError):
        if found := _URL.match(files.read_text(kept, "address")):
            return listen(int(found["port"])), found["token"]
    return None
