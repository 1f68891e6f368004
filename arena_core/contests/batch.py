"""The one loop that keeps many jobs under way: the battles of a contest, a sweep or the forge, and duels."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Final, TypeVar

Job = TypeVar("Job")
Value = TypeVar("Value")

# Windows does not interrupt a wait for Ctrl-C, which is only heard between two of them.
LONGEST_WAIT: Final = 0.2  # seconds


def result_of(future: Future[Value]) -> Value:
    """`future.result()`, in a way that Ctrl-C can interrupt on every system."""
    while not future.done():
        wait([future], LONGEST_WAIT)
    return future.result()


def run_batch(
    jobs: Iterable[Job],
    start: Callable[[Job], Future[Value] | None],
    must_wait: Callable[[Job, Collection[Job]], bool],
) -> Iterator[tuple[Job, Future[Value]]]:
    """Each job with its finished future, soonest first.

    Jobs start in order, each once it need not wait for those under way. `start` may pass one over.
    """
    running: dict[Future[Value], Job] = {}

    def finished(seconds: float) -> Iterator[tuple[Job, Future[Value]]]:
        wait(running, seconds, FIRST_COMPLETED)
        for future in [future for future in running if future.done()]:
            yield running.pop(future), future

    for job in jobs:
        while running and must_wait(job, running.values()):
            yield from finished(LONGEST_WAIT)
        if future := start(job):
            running[future] = job
        yield from finished(0)
    while running:
        yield from finished(LONGEST_WAIT)
