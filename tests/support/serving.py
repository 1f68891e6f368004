"""Real servers for tests: in this process, or as `arena serve`."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.store import RecordFile
from arena_server.http.host import Host

BIN = Path(sys.executable).parent
http = httpx2.Client(trust_env=False, timeout=60)


def post(url, route, /, **arguments):
    return http.post(f"{url}/{route}", content=json.dumps(arguments))


def status(url):
    return post(url, "status").json()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return value


@contextmanager
def held(host, out, blue="seat", red="seat", max_seconds=30, **settings):
    record = new_record(blue, red, Settings(max_seconds=max_seconds, **settings))
    with RecordFile.create(record, out) as file, host.hold(file) as battle:
        yield battle


@contextmanager
def hosted(out, patience=None, **settings):
    """A battle on a server of its own. Both seats are outside players, unless given."""
    with Host(patience=patience) as host, held(host, out, **settings) as battle:
        yield battle


def plain_environment(**more):
    """As after activating the virtual environment."""
    return os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | more


class Served:
    """`arena ARGUMENTS --json` in a process, from the moment that it listens."""

    def __init__(self, folder, *arguments):
        self._errors = folder / f"stderr-{time.monotonic_ns()}.txt"
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [BIN / "arena", *arguments, "--json"],
                cwd=folder,
                env=plain_environment(),
                stdout=subprocess.PIPE,
                stderr=errors,
                preexec_fn=hear_ctrl_c,
            )
        line = self.process.stdout.readline()
        assert line, self.said
        self.json = json.loads(line)
        self.seats, self.record = self.json["seats"], folder / self.json["record"]

    @property
    def said(self):
        return self._errors.read_text()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
