"""A Dask cluster, as an executor."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, Final, NamedTuple

from arena_core.build import install_command
from arena_core.errors import BadInput
from arena_core.text import quote

PACKAGE: Final = "battledrones-arena"
PATIENCE: Final = 10  # seconds, for the scheduler to answer and again for a first worker to join


class Cluster(NamedTuple):
    executor: Executor
    threads: Callable[[], int]


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """The cluster at a scheduler's address, once it has a worker and all of its workers can play."""
    try:
        import distributed
    except ImportError:
        raise BadInput(f"--cluster needs Dask; install it with `{install_command('cluster')}`.") from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise BadInput(
            f"No Dask scheduler answers at {quote(address)}; give the address that `dask scheduler` prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise BadInput(f"The cluster has no workers; start one with `dask worker {address}`.") from None
        for worker, theirs in client.run(version, PACKAGE, on_error="return").items():
            if theirs != version(PACKAGE):
                has = f"version {theirs}" if isinstance(theirs, str) else "no copy"
                raise BadInput(
                    f"The worker {worker} has {has} of {PACKAGE}; install {version(PACKAGE)} there."
                )
        yield Cluster(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
