"""Serves an outside player its battles and drills one at a time, at a URL that outlasts the command."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Final, Self

from arena_core.contests.plan import PairedBattle
from arena_core.contests.runner import Outcome
from arena_core.records.schema import Record
from arena_core.records.store import RecordFile
from arena_server.http.bench_seat import BenchSeat
from arena_server.http.host import Host
from arena_server.http.tokens import Tokens, Urls

LAST_CALL_SECONDS: Final = 30  # for which a player can still learn that the bench is over


class BenchBattles(ExitStack):
    """A `ModelRunner`. `invite` is told the URLs once the first battle is open."""

    room = 1
    halted = False

    def __init__(self, host: Host, kept: Path, invite: Callable[[Urls], None]) -> None:
        """`kept` is the file for the token, so that the URL is the same when the command is run again."""
        self._host = host
        self._kept = kept
        self._invite = invite
        self._seat: BenchSeat | None = None
        self._held: deque[ExitStack] = deque()
        super().__init__()

    def __enter__(self) -> Self:
        self.enter_context(self._host)
        self.callback(self._let_go, 0)
        return self

    def start(self, battle: Record | Path, previous: Outcome | None, planned: PairedBattle) -> Future[Path]:
        self._let_go(1)  # The player may still be asking how the last one ended.
        self._held.append(held := ExitStack())
        opened = (
            RecordFile.open(battle)
            if isinstance(battle, Path)
            else RecordFile.create(battle, self._kept.parent)
        )
        file = held.enter_context(opened)
        served = held.enter_context(self._host.hold(file))
        if self._seat:
            self._host.call_soon(self._seat.offer, served)
        else:
            tokens = Tokens.read(self._kept) if self._kept.exists() else Tokens.fresh(self._host.port)
            tokens.port = self._host.port
            tokens.write(self._kept)
            self._seat = BenchSeat(served)
            self._host.add_seat(tokens.by_role["blue"], self._seat)
            self._invite(tokens.urls(file.record))
        done: Future[Path] = Future()

        def finish(finished: Future[None]) -> None:
            if problem := finished.exception():
                done.set_exception(problem)
            else:
                done.set_result(file.path)

        served.finished.add_done_callback(finish)
        return done

    def say_it_is_over(self) -> None:
        """Wait a little for the player to hear that nothing more will open."""
        if self._seat:
            self._host.call_soon(self._seat.offer, None)
            self._seat.knows_it_is_over.wait(LAST_CALL_SECONDS)

    def under_way(self) -> list[str]:
        return (
            [f"{self._seat.battle.path.stem} | round {self._seat.battle.state.round}"] if self._seat else []
        )

    def spending(self) -> str:
        return ""

    def _let_go(self, keep: int) -> None:
        while len(self._held) > keep:
            self._held.popleft().close()
