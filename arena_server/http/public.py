"""The guard of the listener that a tunnel leads to, where a request may come from anyone."""

import time
from dataclasses import dataclass, field
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena_core.errors import BadInput
from arena_core.text import quote
from arena_server.http.registry import TokenRegistry

# For each token.
REQUESTS_A_SECOND: Final = 50
BURST: Final = 200
MOST_OPEN_REQUESTS: Final = 16

HEADERS: Final = {
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def read_public_url(given: str) -> str:
    """As a browser would write it, with no slash at its end."""
    example = "such as https://battle.example.org"
    try:
        url = urlsplit(given.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise BadInput(f"--public-url {quote(given)} is not a URL; give one {example}.") from None
    if url.scheme != "https" or not host:
        raise BadInput(
            f"--public-url must be https, since each seat's secret is in its URL; give one {example}."
        )
    plain = all(letter.isascii() and (letter.isalnum() or letter in "-._~/:") for letter in host + url.path)
    if url.username is not None or url.query or url.fragment or not plain:
        raise BadInput(f"--public-url takes only a host, with any port and a plain path, {example}.")
    name = f"[{host}]" if ":" in host else host
    return f"https://{name}{'' if port in (None, 443) else f':{port}'}{url.path.rstrip('/')}"


@dataclass
class Allowance:
    """What one token may still ask for."""

    requests: float = BURST
    counted: float = field(default_factory=time.monotonic)
    open: int = 0

    def take(self) -> bool:
        now = time.monotonic()
        self.requests = min(BURST, self.requests + (now - self.counted) * REQUESTS_A_SECOND)
        self.counted = now
        allowed = self.requests >= 1 and self.open < MOST_OPEN_REQUESTS
        self.requests -= allowed
        return allowed


class PublicGuard:
    """A request with no valid token is refused before its body is read, and uses up no player's allowance.

    It trusts no header that a proxy may set, `Host` included.
    """

    def __init__(self, app: ASGIApp, registry: TokenRegistry, url: str) -> None:
        self._app = app
        self._registry = registry
        self._prefix = urlsplit(url).path
        self._origin = url.removesuffix(self._prefix)
        self._allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        async def refuse(status: int, sentence: str, **headers: str) -> None:
            response = PlainTextResponse(sentence, status, {"Connection": "close", **headers})
            await response(scope, receive, send_guarded)

        # Some proxies pass the public URL's own path on, and some take it off.
        paths = (scope["path"], scope["path"].removeprefix(self._prefix))
        path, token = next(((path, token) for path in paths if (token := self._token_in(path))), ("", ""))
        if not token:
            return await refuse(404, "This URL opens no battle here; use the one that you were given.")
        if Headers(scope=scope).get("origin", self._origin) != self._origin:
            return await refuse(403, "Requests from a foreign Origin are refused.")
        allowance = self._allowances.setdefault(token, Allowance())
        if not allowance.take():
            return await refuse(429, "This seat has too many requests; slow down.", **{"Retry-After": "1"})
        allowance.open += 1
        try:
            return await self._app({**scope, "path": path}, receive, send_guarded)
        finally:
            allowance.open -= 1

    def _token_in(self, path: str) -> str:
        token = [*path.split("/", 3), "", ""][2]
        return token if token in self._registry.seats or token in self._registry.pages else ""
