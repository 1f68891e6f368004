"""A server inside this process, holding any number of battles."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Final, NamedTuple, Self

from arena_core.contests.batch import Value, result_of
from arena_core.errors import BadInput
from arena_core.records.store import RecordFile
from arena_server.http.app import create_app, create_public_app
from arena_server.http.local import has_guests
from arena_server.http.public import PublicGuard
from arena_server.http.registry import TokenRegistry
from arena_server.http.seat import OutsideSeat
from arena_server.http.served import ServedBattle
from arena_server.http.tokens import SUFFIX, PublicAddress, Tokens
from arena_server.loopback import listen, serving

USUAL_PORT: Final = 8790


class Tunnel(NamedTuple):
    """How guests reach a server from outside this machine."""

    url: str
    port: int  # on loopback, where the tunnel leads
    with_reasoning: bool = False  # in the replay that a person gets at the end


class Host(ExitStack):
    """Listens from `__enter__` to `__exit__`, in a thread of its own. With `patience` it offers MCP too.

    A tunnel gets a listener of its own. With `or_any`, a free port will do if `port` is in use.
    """

    def __init__(
        self, port: int = 0, patience: float | None = None, tunnel: Tunnel | None = None, or_any: bool = False
    ) -> None:
        self.port = port
        self._or_any = or_any
        self._patience = patience
        self.tunnel = tunnel
        self._public: PublicAddress | None = None
        self._guests = TokenRegistry()
        self._registry = TokenRegistry()
        self._app = create_app(self._registry, patience)
        super().__init__()

    def __enter__(self) -> Self:
        public = None
        if tunnel := self.tunnel:
            outer = self.enter_context(listen(tunnel.port))
            self._public = PublicAddress(url=tunnel.url, port=outer.getsockname()[1])
            app = create_public_app(self._guests, self._patience, tunnel.with_reasoning)
            public = PublicGuard(app, self._guests, tunnel.url), outer
        try:
            listener = self.enter_context(listen(self.port))
        except BadInput:
            if not self._or_any:
                raise
            listener = self.enter_context(listen(0))
        self.port = listener.getsockname()[1]
        self._loop = self.enter_context(serving(self._app, listener, public))
        return self

    def announce(self, battle: ServedBattle) -> None:
        """Have a battle's pages look again, after another thread has changed its `notes` or `pause`."""
        self._loop.call_soon_threadsafe(battle.announce)

    def call_soon(self, function: Callable[[Value], None], argument: Value) -> None:
        """In the server's own thread."""
        self._loop.call_soon_threadsafe(function, argument)

    def add_seat(self, token: str, seat: OutsideSeat) -> None:
        """A seat that belongs to no one battle."""
        self._registry.seats[token] = seat

    @contextmanager
    def hold(self, file: RecordFile) -> Iterator[ServedBattle]:
        """Play a battle, new or unfinished. Its record belongs to the server until the block is left.

        A battle with guests keeps its tokens beside the record until it ends.
        """
        kept = file.beside(SUFFIX)
        tokens = Tokens.read(kept) if kept.exists() else Tokens.fresh(self.port)
        battle = ServedBattle(file, tokens.model_copy(update={"port": self.port, "public": self._public}))
        if has_guests(file.record) and not (kept.exists() and tokens == battle.tokens):
            battle.tokens.write(kept)

        def forget_tokens(finished: Future[None]) -> None:
            if not finished.exception():
                kept.unlink(missing_ok=True)

        battle.finished.add_done_callback(forget_tokens)
        self._registry.add(battle)
        self._guests.admit_guests(battle, self._registry)
        playing = asyncio.run_coroutine_threadsafe(battle.play(), self._loop)
        try:
            yield battle
        finally:
            self._loop.call_soon_threadsafe(battle.stop)
            try:
                result_of(playing)
            finally:
                self._registry.remove(battle)
                self._guests.remove(battle)


def host_again(
    file: RecordFile, port: int | None, patience: float | None, public_url: str | None, with_reasoning: bool
) -> Host:
    """A server where an unfinished battle's guests expect it, unless they are given another port or URL.

    A battle that had a tunnel keeps it, so that the tunnel never leads to the listener that has everything.
    """
    kept = file.beside(SUFFIX)
    tokens = Tokens.read(kept) if kept.exists() else None
    public = tokens.public if tokens else None
    if tokens and public:
        tunnel = Tunnel(public_url or public.url, public.port if port is None else port, with_reasoning)
        return Host(tokens.port, patience, tunnel, or_any=True)
    if port is None:
        port = tokens.port if tokens else USUAL_PORT if public_url else 0
    return Host(0, patience, Tunnel(public_url, port, with_reasoning)) if public_url else Host(port, patience)
