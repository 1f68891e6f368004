"""A contest's battles that have a model seat: one server, one loop and one purse for them all."""

import asyncio
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Final, Self

from arena_core.match.record import Colour, Record, SeatInfo
from arena_core.match.store import RecordFile
from arena_core.study.contest.plan import Fixture
from arena_core.study.contest.schedule import Outcome
from arena_core.text import one_line
from arena_server.battle import Battle
from arena_server.contest_options import ContestFlags
from arena_server.host import Host
from arena_server.terminal.board import spent, when
from llm_tools_battledrones.driver.battle import play, prepare
from llm_tools_battledrones.driver.flags import Terms
from llm_tools_battledrones.driver.purse import OutOfMoney, Purse
from llm_tools_battledrones.playbook import hand_down, study

ONE_PAIR: Final = 2


class ModelBattles:
    """The loop has a thread of its own, so that its battles are futures like those of the workers."""

    def __init__(self, purse: Purse, flags: ContestFlags) -> None:
        self.room = flags.parallel or ONE_PAIR
        self.halted = False
        self._purse = purse
        self._out = flags.out
        self._playing: dict[Battle, dict[Colour, str | None]] = {}
        self._estimates: dict[tuple[str, str], str] = {}  # by meeting
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self._host = self._stack.enter_context(Host())
        self._loop = asyncio.new_event_loop()
        leaving = asyncio.Event()

        def run() -> None:
            # A runner, as it closes, cancels the battles that are left and waits for them to be saved.
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(leaving.wait())

        thread = threading.Thread(target=run, name="models", daemon=True)
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(self._loop.call_soon_threadsafe, leaving.set)
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def start(self, battle: Record | Path, previous: Outcome | None, fixture: Fixture) -> Future[Path]:
        if isinstance(battle, Record) and fixture.meeting not in self._estimates:
            estimate = self._purse.estimate(battle).replace(" for ", " for each battle of ", 1)
            if estimate not in self._estimates.values():
                # The live table makes room for what `sys.stderr` is sent, which a new Console bypasses.
                sys.stderr.write(f"{estimate}\n")
            self._estimates[fixture.meeting] = estimate
        return asyncio.run_coroutine_threadsafe(self._play(battle, previous, fixture), self._loop)

    def under_way(self) -> list[str]:
        lines = [self.spending()] if self.spending() else []
        for battle, notes in list(self._playing.items()):
            doing = [f"{colour} {note}" for colour, note in list(notes.items()) if note]
            lines.append(one_line(" | ".join([battle.path.stem, when(battle.state), *doing])))
        return lines

    def spending(self) -> str:
        usage = self._purse.spent
        return f"This command has used {spent(usage)}." if usage.input or usage.output else ""

    async def _play(self, battle: Record | Path, previous: Outcome | None, fixture: Fixture) -> Path:
        if isinstance(battle, Record) and previous:
            hand_down(battle, fixture, previous)
        with (
            RecordFile.open(battle)
            if isinstance(battle, Path)
            else RecordFile.create(battle, self._out) as file
        ):
            prepare(file.record, self._purse.terms)
            try:
                if previous:
                    await study(file, fixture, previous, self._purse)
                with self._host.hold(file) as held:
                    notes = self._playing.setdefault(held, {})
                    try:
                        await play(held, file, self._purse, notes.__setitem__)
                    finally:
                        del self._playing[held]
            except OutOfMoney:
                self.halted = True
                raise
            return file.path


def model_battles(players: Sequence[SeatInfo], terms: Terms, flags: ContestFlags) -> ModelBattles | None:
    """What plays these players' battles, or None if no model is among them."""
    if all(seat.kind != "model" for seat in players):
        return None
    purse = Purse(terms)
    purse.check(*players)
    return ModelBattles(purse, flags)
