"""Ctrl-C, in a process that is one of our commands. It is imported first, so it must be quick to import.

During start-up, Ctrl-C ends the process at once. After that, the first one lets the command save and report.
Those that follow are ignored for a few seconds, and then end a command that is stuck.
"""

import atexit
import os
import signal
import sys
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from types import FrameType

STATUS = 130
SENTENCE = "Interrupted."
GRACE_SECONDS = 3

_heard_at: float | None = None
_notify: Callable[[], object] | None = None  # what the first one does in place of raising


def take_over() -> None:
    """Start-up begins. A job that a shell runs in the background goes on ignoring Ctrl-C."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _exit_at_once)
        atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)


def command_begins() -> None:
    if signal.getsignal(signal.SIGINT) is _exit_at_once:
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _unraisable


def command_ends() -> None:
    """Nothing is left to interrupt, or to catch a KeyboardInterrupt."""
    if signal.getsignal(signal.SIGINT) is _interrupt and not heard():
        signal.signal(signal.SIGINT, _exit_at_once)


def heard() -> bool:
    return _heard_at is not None


def sleep_until_interrupted() -> None:
    while True:
        time.sleep(1)  # Windows interrupts a sleep, but no wait for a lock.


@contextmanager
def _deferred(notify: Callable[[], object]) -> Iterator[None]:
    """A Ctrl-C during the block only calls `notify`, and is raised once the block is left."""
    global _notify
    _notify = notify
    try:
        yield
    finally:
        _notify = None
        if heard():
            raise KeyboardInterrupt from None


def run(coroutine: Coroutine[object, object, None]) -> None:
    """`asyncio.run`, which cancels its task on Ctrl-C only while Python's own handler is in place."""
    import asyncio

    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(coroutine)
        with _deferred(lambda: loop.call_soon_threadsafe(task.cancel)):
            loop.run_until_complete(task)


def _exit_at_once(number: int, frame: FrameType | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    show_cursor = "\x1b[?25h" if os.isatty(2) else ""  # A live board hides it.
    os.write(2, f"{show_cursor}{SENTENCE}\n".encode())
    os._exit(STATUS)


def _interrupt(number: int, frame: FrameType | None) -> None:
    global _heard_at
    if _heard_at is None:
        _heard_at = time.monotonic()
        if _notify is None:
            raise KeyboardInterrupt
        _notify()
    elif time.monotonic() > _heard_at + GRACE_SECONDS:
        _exit_at_once(number, frame)


def _unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """A Ctrl-C that lands in a finaliser cannot be raised from there, so it is sent again a moment later."""
    if lost.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(lost)
        return
    import threading

    def again() -> None:
        global _heard_at
        _heard_at = None
        signal.raise_signal(signal.SIGINT)

    threading.Timer(0.01, again).start()
