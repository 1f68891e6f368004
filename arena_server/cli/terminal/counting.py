"""Progress through a known number of jobs, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import Progress

from arena_core.text import counted
from arena_server.cli.terminal.tables import console, say


@contextmanager
def progress_of(total: int, noun: str) -> Iterator[Callable[[], None]]:
    """A bar in a terminal, and otherwise a line now and then. Gives what to call after each job."""
    screen = console(stderr=True)
    hidden = not (screen.is_interactive and total)
    with Progress(console=screen, transient=True, disable=hidden) as bar:
        task = bar.add_task(counted(total, noun), total=total)

        def advance() -> None:
            bar.advance(task)
            done = int(bar.tasks[0].completed)
            if hidden and done % max(20, total // 10) == 0:
                say(screen, f"{done} of {counted(total, noun)}")

        yield advance
