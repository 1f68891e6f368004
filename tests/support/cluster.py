"""A real Dask scheduler and workers on loopback, each a process with a folder of its own."""

import json
import subprocess
from contextlib import ExitStack, contextmanager

from support.serving import BIN, eventually

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask_cluster(folder, workers):
    """The scheduler's address, and the workers' processes, once all have joined."""
    with ExitStack() as stack:

        def start(name, ready, *arguments):
            home = folder / name
            home.mkdir(parents=True)
            log = home / "log.txt"
            with log.open("w") as file:
                process = subprocess.Popen([BIN / "dask", *arguments, *LOOPBACK], cwd=home, stderr=file)
            stack.callback(process.wait)
            stack.callback(process.kill)
            eventually(lambda: ready in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            return process

        start("scheduler", "Scheduler at", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        card = folder / "scheduler/address.json"
        eventually(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", "."]
        yield (
            address,
            [start(f"worker-{n}", "Registered to", "worker", address, *flags) for n in range(workers)],
        )
