"""A server inside this process, holding any number of battles."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import Self

from arena_core.contests.batch import result_of
from arena_core.records.store import RecordFile
from arena_server.http.app import create_app
from arena_server.http.registry import TokenRegistry
from arena_server.http.served import ServedBattle
from arena_server.http.tokens import SUFFIX, Tokens
from arena_server.loopback import listen, serving


class Host(ExitStack):
    """Listens from `__enter__` to `__exit__`, in a thread of its own. With `patience` it offers MCP too."""

    def __init__(self, port: int = 0, patience: float | None = None) -> None:
        self.port = port
        self._registry = TokenRegistry()
        self._app = create_app(self._registry, patience)
        super().__init__()

    def __enter__(self) -> Self:
        listener = self.enter_context(listen(self.port))
        self.port = listener.getsockname()[1]
        self._loop = self.enter_context(serving(self._app, listener))
        return self

    @contextmanager
    def hold(self, file: RecordFile) -> Iterator[ServedBattle]:
        """Play a battle, new or unfinished. Its record belongs to the server until the block is left.

        A battle with an outside player keeps its tokens beside the record until it ends.
        """
        kept = file.beside(SUFFIX)
        tokens = Tokens.read(kept) if kept.exists() else Tokens.fresh(self.port)
        battle = ServedBattle(file, tokens.model_copy(update={"port": self.port}))
        if file.record.has("seat") and not (kept.exists() and tokens == battle.tokens):
            battle.tokens.write(kept)

        def forget_tokens(finished: Future[None]) -> None:
            if not finished.exception():
                kept.unlink(missing_ok=True)

        battle.finished.add_done_callback(forget_tokens)
        self._registry.add(battle)
        playing = asyncio.run_coroutine_threadsafe(battle.play(), self._loop)
        try:
            yield battle
        finally:
            self._loop.call_soon_threadsafe(battle.stop)
            try:
                result_of(playing)
            finally:
                self._registry.remove(battle)


def kept_port(file: RecordFile) -> int:
    """The port at which a battle's outside players expect it, or 0 if they expect none."""
    kept = file.beside(SUFFIX)
    return Tokens.read(kept).port if kept.exists() else 0
