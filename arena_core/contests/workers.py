"""Many jobs at once, on this machine's cores or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Final, Self

from arena_core.battle.engine import Engine
from arena_core.contests.batch import Job, Value, run_batch
from arena_core.players.python import name_agents_again
from arena_core.records.schema import Record
from arena_core.records.store import RecordFile
from arena_core.signals import interrupts_held

MOST_ON_WINDOWS: Final = 61  # processes in a pool


def play(record: Record) -> Record:
    """Play out a battle that needs no model."""
    gc.collect()  # Worlds are full of cycles, and those of earlier battles would pile up.
    engine = Engine(record)
    try:
        engine.play_out()
    finally:
        engine.close()
    return record


def play_saving(planned: Record, out: Path, unfinished: Path | None = None) -> Path:
    """As `play`, for a battle whose `py:` agent may cost money: it is saved in `out` after each round.

    It goes on from the `unfinished` file if there is one.
    """
    gc.collect()
    with RecordFile.open(unfinished) if unfinished else RecordFile.create(planned, out) as file:
        name_agents_again(file.record, planned.seats)
        with closing(Engine(file.record)) as engine:
            while not engine.over:
                try:
                    engine.play_round()
                finally:  # A round that breaks off leaves only what was spent in it.
                    file.save()
        return file.path


class Workers(ExitStack):
    """Runs importable functions of one picklable argument. Leaving the `with` block drops what is running."""

    def __init__(self, parallel: int | None = None, cluster: str | None = None) -> None:
        self._parallel = parallel
        self._address = cluster
        super().__init__()

    def __enter__(self) -> Self:
        if self._address:
            from arena_core.contests.cluster import connect

            self._cluster = self.enter_context(connect(self._address))
            self._executor: Executor = self._cluster.executor
        else:
            self._executor = self._start_processes()
        return self

    @property
    def are_local(self) -> bool:
        """Whether they share this machine's disk."""
        return not self._address

    @property
    def room(self) -> int:
        """How many jobs to have under way at a time."""
        if self._parallel:
            return self._parallel
        # Twice the threads, so that no machine idles while a job or its result is on the network.
        return 2 * max(1, self._cluster.threads()) if self._address else os.cpu_count() or 1

    def submit(self, function: Callable[[Job], Value], job: Job) -> Future[Value]:
        try:
            with interrupts_held():
                return self._executor.submit(function, job)
        except BrokenExecutor:
            # One killed process breaks the whole pool. Its jobs have failed; the rest need not.
            self.close()
            self._executor = self._start_processes()
            with interrupts_held():
                return self._executor.submit(function, job)

    def run(
        self, function: Callable[[Job], Value], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Future[Value]]]:
        """Each job with its finished future, soonest first. Jobs are taken only as there is room."""
        return run_batch(jobs, partial(self.submit, function), lambda _, running: len(running) >= self.room)

    def _start_processes(self) -> Executor:
        # Spawned, because forking a process that has threads can deadlock the child.
        context = multiprocessing.get_context("spawn")
        their_end, our_end = context.Pipe(duplex=False)
        processes = min(self.room, MOST_ON_WINDOWS) if sys.platform == "win32" else self.room
        executor = ProcessPoolExecutor(processes, context, _follow, (their_end,))
        self.callback(their_end.close)
        self.callback(executor.shutdown, cancel_futures=True)
        self.callback(our_end.close)
        return executor


def _follow(lifeline: Connection) -> None:
    """Make a worker end when its parent lets go of the pipe, even by being killed, and not on Ctrl-C."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    gc.freeze()  # so that collecting between battles does not walk every imported module
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
