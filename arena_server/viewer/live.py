"""`--watch`: a browser on a battle that this process is playing."""

import secrets
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from starlette.applications import Starlette
from starlette.types import Receive, Scope, Send

from arena_core.records.schema import Colour
from arena_core.records.store import read_record
from arena_server.loopback import ADDRESS, listen, serving
from arena_server.viewer.routes import viewer_routes

# A page that has asked for nothing for this long has been closed, or was never opened.
SILENCE_SECONDS: Final = 15


def open_browser(url: str) -> None:
    # In a thread, because a browser that runs in the terminal or is slow to start would hold up the caller.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@contextmanager
def watching(record: Path, thinking: Callable[[], list[Colour]] | None = None) -> Iterator[str]:
    """Show a record in the browser as it grows. Leaving waits until the page can do without its server."""
    token = f"watch-{secrets.token_hex(12)}"
    app = Starlette(routes=viewer_routes({token: record}.get, thinking and (lambda _: thinking())))
    handed_over = threading.Event()
    last_asked = time.monotonic()

    async def observed(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal last_asked
        await app(scope, receive, send)
        last_asked = time.monotonic()
        # The page's last request, once it has the whole film, is for all of the reasoning.
        if scope.get("path") == f"/watch/{token}/reasoning" and not scope["query_string"]:
            handed_over.set()

    with listen(0) as listener, serving(observed, listener):
        # A quick battle is well on by the time a browser is up, and should still be seen from its start.
        start = "" if read_record(record).tick else "?start"
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/watch/{token}/{start}"
        open_browser(url)
        yield url
        while not handed_over.wait(0.2) and time.monotonic() - last_asked < SILENCE_SECONDS:
            pass
