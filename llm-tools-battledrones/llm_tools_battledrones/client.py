"""How the plugin talks to an arena: plain HTTP, on this machine only."""

import json
import re
from contextlib import nullcontext
from typing import Any

import httpx2

from arena_core.errors import BadInput
from arena_core.text import quote

IDLE_SECONDS = 600  # well within the time for which the server keeps an idle connection
_URL = re.compile(
    r"(?P<origin>http://(127\.0\.0\.1|localhost|\[::1\])(:(?P<port>\d{1,5}))?)/(?P<role>\w+)/[\w-]+",
    re.ASCII | re.IGNORECASE,
)


class ArenaGone(Exception):
    """The server, or the battle on it, can no longer be reached. The message is one sentence."""


class Client:
    """The routes under one seat or control URL. Calls share the connections that are `kept`, if any."""

    def __init__(self, url: str, role: str = "seat", kept: httpx2.AsyncClient | None = None) -> None:
        self.url = str(url).strip().rstrip("/")
        parts = _URL.fullmatch(self.url)
        if not parts or parts["role"] != role or int(parts["port"] or 80) > 65_535:
            raise BadInput(
                f"{quote(self.url)} is not a {role} URL on this machine; "
                f"`llm battledrones serve` prints one like http://127.0.0.1:8790/{role}/TOKEN."
            )
        self._origin = parts["origin"]
        self._kept = kept

    async def post(self, route: str, arguments: dict[str, Any] | None = None) -> httpx2.Response:
        """The server's answer, however long it takes. Raises BadInput if it refuses the arguments."""
        # A toolbox keeps none, because llm runs each call of a sync chain in an event loop of its own.
        async with nullcontext(self._kept) if self._kept else connections() as http:
            try:
                response = await http.post(f"{self.url}/{route}", content=json.dumps(arguments or {}))
            except httpx2.TransportError:
                raise ArenaGone(
                    f"The arena at {self._origin} is not running; "
                    "once `llm battledrones resume RECORD` has brought it back, the same URL works again."
                ) from None
        if response.status_code in (400, 413):
            raise BadInput(response.text)
        if response.is_error:
            raise ArenaGone(response.text)
        return response


def connections() -> httpx2.AsyncClient:
    # There is no TLS to verify, and loading the certificates would take longer than a call.
    limits = httpx2.Limits(keepalive_expiry=IDLE_SECONDS)
    return httpx2.AsyncClient(trust_env=False, timeout=None, verify=False, limits=limits)
