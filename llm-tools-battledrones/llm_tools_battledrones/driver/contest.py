"""A contest's battles that have a model seat: one server, one loop and one budget for them all."""

import asyncio
import sys
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from typing import Final, Self

from arena_core.contests.plan import PairedBattle
from arena_core.contests.runner import Outcome
from arena_core.players.python import name_agents_again
from arena_core.records.schema import Colour, Record
from arena_core.records.store import RecordFile
from arena_core.text import one_line
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.terminal.board import possibly, spent, when
from arena_server.http.host import Host
from arena_server.http.served import ServedBattle
from llm_tools_battledrones.driver.admission import Admission
from llm_tools_battledrones.driver.battle import play
from llm_tools_battledrones.driver.budget import Budget, OutOfMoney
from llm_tools_battledrones.driver.playbook import hand_down, study
from llm_tools_battledrones.driver.resuming import keep_limits

ONE_PAIR: Final = 2


class ModelBattles(ExitStack):
    """The loop has a thread of its own, so that its battles are futures like those of the workers."""

    def __init__(self, budget: Budget, flags: ContestFlags, holds_back: bool = True) -> None:
        """With `holds_back`, it starts only the battles that the budget is likely to finish."""
        self.room = flags.parallel or ONE_PAIR
        self.halted = False
        self._budget = budget
        self._out = flags.out
        self._admission = Admission(budget, holds_back)
        self._doing: dict[Path, dict[Colour, str | None]] = {}  # what holds up the sides of each battle
        self._held: dict[Path, ServedBattle] = {}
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
        return asyncio.run_coroutine_threadsafe(self._play(battle, previous, planned), self._loop)

    def under_way(self) -> list[str]:
        lines = [self.spending()] if self.spending() else []
        for path, notes in list(self._doing.items()):
            doing = [f"{colour} {note}" for colour, note in list(notes.items()) if note]
            stage = when(held.state) if (held := self._held.get(path)) else "studying the last battle"
            lines.append(one_line(" | ".join([path.stem, stage, *doing])))
        return lines

    def spending(self) -> str:
        usage, unknown = self._budget.spent, self._budget.possibly_spent
        if not (usage.input or usage.output or unknown.responses):
            return ""
        return f"This command has used {spent(usage)}{possibly(unknown)}."

    async def _play(self, battle: Record | Path, previous: Outcome | None, planned: PairedBattle) -> Path:
        try:
            async with AsyncExitStack() as stack:
                if isinstance(battle, Path):
                    file = stack.enter_context(RecordFile.open(battle))
                    name_agents_again(file.record, planned.seats)
                    await stack.enter_async_context(self._admission.admit(file.record))
                else:
                    await stack.enter_async_context(self._admission.admit(battle))
                    if previous:
                        hand_down(battle, planned, previous)
                    file = stack.enter_context(RecordFile.create(battle, self._out))
                if not file.record.end:  # `resume` may have finished it meanwhile.
                    await self._play_file(file, previous, planned)
                return file.path
        except OutOfMoney:
            self.halted = True
            raise

    async def _play_file(self, file: RecordFile, previous: Outcome | None, planned: PairedBattle) -> None:
        notes = self._doing[file.path] = {}

        def note(colour: Colour, doing: str | None) -> None:
            notes[colour] = doing
            if doing and not sys.stderr.isatty():  # There is no live table to show it.
                sys.stderr.write(one_line(f"{file.path.stem}, {colour}: {doing}") + "\n")

        keep_limits(file.record, self._budget.limits)
        try:
            if previous:
                await study(file, planned, previous, self._budget, note)
            with self._host.hold(file) as self._held[file.path]:
                await play(self._held[file.path], file, self._budget, note)
        finally:
            del self._doing[file.path]
            self._held.pop(file.path, None)
