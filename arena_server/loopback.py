"""Serving an app to this machine and no other."""

import asyncio
import errno
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from arena_core.errors import BadInput

ADDRESS: Final = "127.0.0.1"
GRACE_SECONDS: Final = 1

KEEP_ALIVE_SECONDS: Final = 3600  # A driver keeps its connection while its model thinks.
# Of the listener that a tunnel leads to.
PUBLIC_KEEP_ALIVE_SECONDS: Final = (
    150  # Longer than a proxy keeps an idle connection, so that it closes first.
)
MOST_CONNECTIONS: Final = 128
MOST_HEADER_BYTES: Final = 32 * 1024
_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)


class LoopbackOnly:
    """Refuses what a web page could send to a local port: a rebound name, or a foreign origin."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            if not _HOST.fullmatch(host):
                app = PlainTextResponse(f"The Host header must name {ADDRESS} or localhost.", 403)
            elif not _HOST.fullmatch(headers.get("origin", f"http://{host}").removeprefix("http://")):
                app = PlainTextResponse("Requests from a foreign Origin are refused.", 403)
        await app(scope, receive, send)


def listen(port: int) -> socket.socket:
    """A listening socket; port 0 picks a free one."""
    try:
        listener = socket.create_server((ADDRESS, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise BadInput(
            f"Port {port} {why}; choose another with --port, or a free one with --port 0."
        ) from None
    # asyncio leaves this off for a socket made elsewhere, and each reply then waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _server(app: ASGIApp, **limits: Any) -> uvicorn.Server:
    """It logs no request, since every path holds a token."""
    return uvicorn.Server(
        uvicorn.Config(app, log_config=None, log_level="error", access_log=False, ws="none", **limits)
    )


@contextmanager
def serving(
    app: ASGIApp, listener: socket.socket, public: tuple[ASGIApp, socket.socket] | None = None
) -> Iterator[asyncio.AbstractEventLoop]:
    """Serve in a thread, leaving Ctrl-C to the caller's. Yields the event loop that the app runs in.

    `public` is a second app, which guards itself, and the listener that a tunnel leads to.
    """
    servers = {_server(LoopbackOnly(app), timeout_keep_alive=KEEP_ALIVE_SECONDS): listener}
    if public:
        bounded = _server(
            public[0],
            http="h11",
            h11_max_incomplete_event_size=MOST_HEADER_BYTES,
            limit_concurrency=MOST_CONNECTIONS + 1,  # It counts the connection that is asking.
            timeout_keep_alive=PUBLIC_KEEP_ALIVE_SECONDS,
            server_header=False,
        )
        servers[bounded] = public[1]
    loop = asyncio.new_event_loop()

    async def serve() -> None:
        await asyncio.gather(*(server.serve([own]) for server, own in servers.items()))

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    def hang_up() -> None:
        for server in servers:
            for connection in list(server.server_state.connections):
                connection.transport.abort()

    def stop() -> None:
        for server in servers:
            server.should_exit = True
        loop.call_later(GRACE_SECONDS, hang_up)  # uvicorn would wait for a stalled client for ever.

    thread = threading.Thread(target=run, name="arena server", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(stop)
        thread.join()
