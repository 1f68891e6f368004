"""A Python program in pydantic-monty: no files, network, real clock or unseeded randomness."""

import sys
from contextlib import ExitStack
from datetime import datetime
from typing import Any

from pydantic_monty import (
    Monty,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySession,
    MontySyntaxError,
)

from arena_core.players.limits import MEGABYTES, PRINTED_CHARACTERS, SECONDS
from arena_core.signals import interrupts_held, interrupts_postponed

_PROGRAM = "<python-input-0>"  # what Monty calls the first code that a session runs


class Failure(Exception):
    """The program did not finish a call. `fault` is error, timeout or memory."""

    def __init__(self, fault: str, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class Sandbox:
    """Keeps the program's variables between calls. A call that hits a limit leaves them as they were."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._printed = ""
        self._open = ExitStack()
        self._session: MontySession | None = None
        self._saved: bytes | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts a process of its own, from the variables as they were after the last call."""
        return vars(Sandbox(self._seed)) | {"_saved": self._saved}

    @interrupts_postponed()  # Monty swallows a KeyboardInterrupt.
    def run(self, code: str, **inputs: Any) -> Any:
        """The value of the code's last expression, or Failure."""
        try:
            with interrupts_held():  # Ctrl-C would kill its process, and that would count as the bot's fault.
                session = self._session or self._start()
            try:
                value = session.feed_run(code, inputs=inputs, print_callback=self._print)
            except MontyError as error:
                if _explain(error).fault == "error":
                    self._saved = session.dump()
                raise
            self._saved = session.dump()
            return value
        except MontyError as error:
            failure = _explain(error)
            if failure.fault != "error":
                # Stopped in mid-operation, so its heap cannot be trusted: go on from the last dump.
                self.close()
            raise failure from None

    def take_printed(self) -> str:
        """The start of what was printed since the last time."""
        printed, self._printed = self._printed, ""
        return printed if len(printed) <= PRINTED_CHARACTERS else printed[:-1] + "... (cut)\n"

    def close(self) -> None:
        self._session = None
        self._open.close()

    def _print(self, _stream: str, text: str) -> None:
        self._printed = (self._printed + text)[: PRINTED_CHARACTERS + 1]

    def _start(self) -> MontySession:
        # Processor time, where Monty can count it, so that a busy machine costs no bot its round.
        pool = Monty(
            max_processes=1,
            request_timeout=60,
            execution_clock="cpu" if sys.platform == "linux" else "wall",
        )
        checkout = self._open.enter_context(pool).checkout(
            limits={
                "max_feed_duration_secs": SECONDS,
                "max_memory": MEGABYTES * 2**20,
                "max_suspensions": 2**31,  # counted over the whole battle; the time limit is the real bound
            },
            os_policy={
                "datetime": datetime(2000, 1, 1),
                "sleep": "zero",
                "random_start": {"seed": self._seed},
            },
        )
        self._session = self._open.enter_context(checkout)
        if self._saved:
            self._session.load_session(self._saved)
        return self._session


def _explain(error: MontyError) -> Failure:
    cause = error.exception()
    if isinstance(cause, TimeoutError) or (isinstance(error, MontyCrashedError) and error.timed_out):
        fault, message = "timeout", f"ran for more than {SECONDS:g} s"
    elif isinstance(cause, MemoryError) or isinstance(error, MontyCrashedError):
        fault, message = "memory", f"used more than {MEGABYTES} MB"
    else:
        fault, message = "error", f"{type(cause).__name__}: {str(cause)[:300]}"
    frames = error.traceback() if isinstance(error, MontyRuntimeError | MontySyntaxError) else []
    lines = [frame.line for frame in frames if frame.filename == _PROGRAM]
    return Failure(fault, f"line {lines[-1]}: {message}" if lines else message)
