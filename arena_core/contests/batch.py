"""The one loop that keeps many jobs under way: the battles of a contest, a sweep or the forge, and duels."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

Job = TypeVar("Job")
Value = TypeVar("Value")


def run_batch(
    jobs: Iterable[Job],
    start: Callable[[Job], Future[Value] | None],
    must_wait: Callable[[Job, Collection[Job]], bool],
) -> Iterator[tuple[Job, Future[Value]]]:
    """Each job with its finished future, soonest first.

    Jobs start in order, each once it need not wait for those under way. `start` may pass one over.
    """
    running: dict[Future[Value], Job] = {}

    def finished(seconds: float | None) -> Iterator[tuple[Job, Future[Value]]]:
        wait(running, seconds, FIRST_COMPLETED)
        for future in [future for future in running if future.done()]:
            yield running.pop(future), future

    for job in jobs:
        while running and must_wait(job, running.values()):
            yield from finished(None)
        if future := start(job):
            running[future] = job
        yield from finished(0)
    while running:
        yield from finished(None)
