"""A contest's battles that have a model seat: one server, one loop and one budget for them all."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Final, Self

from arena_core.contests.plan import PairedBattle
from arena_core.contests.runner import Outcome
from arena_core.records.schema import Colour, Record
from arena_core.records.store import RecordFile
from arena_core.text import one_line
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.terminal.board import spent, when
from arena_server.http.host import Host
from arena_server.http.served import ServedBattle
from llm_tools_battledrones.driver.battle import play, prepare
from llm_tools_battledrones.driver.budget import Budget, OutOfMoney
from llm_tools_battledrones.driver.playbook import hand_down, study

ONE_PAIR: Final = 2


class ModelBattles(ExitStack):
    """The loop has a thread of its own, so that its battles are futures like those of the workers."""

    def __init__(self, budget: Budget, flags: ContestFlags) -> None:
        self.room = flags.parallel or ONE_PAIR
        self.halted = False
        self._budget = budget
        self._out = flags.out
        self._playing: dict[ServedBattle, dict[Colour, str | None]] = {}
        self._estimates: dict[tuple[str, str], str] = {}  # by meeting
        super().__init__()

    def __enter__(self) -> Self:
        self._host = self.enter_context(Host())
        self._loop = asyncio.new_event_loop()
        leaving = asyncio.Event()

        def run() -> None:
            # A runner, as it closes, cancels the battles that are left and waits for them to be saved.
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(leaving.wait())

        thread = threading.Thread(target=run, name="models", daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(self._loop.call_soon_threadsafe, leaving.set)
        return self

    def start(self, battle: Record | Path, previous: Outcome | None, planned: PairedBattle) -> Future[Path]:
        if isinstance(battle, Record) and planned.meeting not in self._estimates:
            estimate = self._budget.estimate(battle).replace(" for ", " for each battle of ", 1)
            if estimate not in self._estimates.values():
                # The live table makes room for what `sys.stderr` is sent, which a new Console bypasses.
                sys.stderr.write(f"{estimate}\n")
            self._estimates[planned.meeting] = estimate
        return asyncio.run_coroutine_threadsafe(self._play(battle, previous, planned), self._loop)

    def under_way(self) -> list[str]:
        lines = [self.spending()] if self.spending() else []
        for battle, notes in list(self._playing.items()):
            doing = [f"{colour} {note}" for colour, note in list(notes.items()) if note]
            lines.append(one_line(" | ".join([battle.path.stem, when(battle.state), *doing])))
        return lines

    def spending(self) -> str:
        usage = self._budget.spent
        return f"This command has used {spent(usage)}." if usage.input or usage.output else ""

    async def _play(self, battle: Record | Path, previous: Outcome | None, planned: PairedBattle) -> Path:
        if isinstance(battle, Record) and previous:
            hand_down(battle, planned, previous)
        with (
            RecordFile.open(battle)
            if isinstance(battle, Path)
            else RecordFile.create(battle, self._out) as file
        ):
            prepare(file.record, self._budget.limits)
            try:
                if previous:
                    await study(file, planned, previous, self._budget)
                with self._host.hold(file) as held:
                    notes = self._playing.setdefault(held, {})
                    try:
                        await play(held, file, self._budget, notes.__setitem__)
                    finally:
                        del self._playing[held]
            except OutOfMoney:
                self.halted = True
                raise
            return file.path
