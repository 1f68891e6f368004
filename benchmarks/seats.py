"""How long a seat's call takes with 16 battles on one server, and what the plugin adds to `llm --version`.

    uv run python benchmarks/seats.py

The players are threads of another process. Each plays a commander for five minutes of game time, and pauses
before each call as a very quick model would.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.store import RecordFile
from arena_server.http.host import Host

BATTLES = 16
GAME_SECONDS = 300
THINKING_SECONDS = 0.2  # on average, before each call
LAUNCHES = 20
ROUND = {
    "observe": {},
    "look": {"x": 10, "y": 45},
    "orders": {"orders": [{"produce": "trooper"}, {"attack_move": ["army"], "to": [20, 35]}]},
    "end_round": {"notes": "Hold the line.", "wait": False},
    "sync": {},
}


def play(url):
    parts, chance, timings = urlsplit(url), random.Random(url), []
    connection = HTTPConnection(parts.netloc)
    while True:
        for route, arguments in ROUND.items():
            if route != "sync":
                time.sleep(chance.uniform(0, 2 * THINKING_SECONDS))
            began = time.perf_counter()
            connection.request("POST", f"{parts.path}/{route}", json.dumps(arguments).encode())
            response = connection.getresponse()
            body = response.read()
            timings.append((route, 1000 * (time.perf_counter() - began)))
            assert response.status == 200, body
        if json.loads(body)["over"]:
            return timings


def play_all(urls):
    with ThreadPoolExecutor(len(urls)) as players:
        return [timing for timings in players.map(play, urls) for timing in timings]


def seat_calls(folder):
    with ExitStack() as stack:
        host, urls = stack.enter_context(Host()), []
        for seed in range(BATTLES):
            record = new_record("seat", "ai:balanced:easy", Settings(seed=seed, max_seconds=GAME_SECONDS))
            file = stack.enter_context(RecordFile.create(record, folder))
            urls.append(stack.enter_context(host.hold(file)).urls.seats["blue"])
        with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
            timings = elsewhere.submit(play_all, urls).result()
    by_route = defaultdict(list)
    for route, milliseconds in timings:
        by_route["sync (plays and saves a round)" if route == "sync" else route].append(milliseconds)
    by_route["every call"] = [milliseconds for _, milliseconds in timings]
    print(f"{f'{BATTLES} battles on one server':32}{'calls':>7}{'median ms':>11}{'95% ms':>9}")
    for route, times in by_route.items():
        print(f"{route:32}{len(times):7}{median(times):11.1f}{quantiles(times, n=20)[-1]:9.1f}")


def launch(plugins, folder):
    """Milliseconds of CPU for `llm --version` with only these plugins."""
    environment = os.environ | {"LLM_LOAD_PLUGINS": plugins, "LLM_USER_PATH": str(folder)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "llm", "--version"], env=environment, check=True, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def plugin_cost(folder):
    pairs = [(launch("", folder), launch("llm-tools-battledrones", folder)) for _ in range(LAUNCHES)]
    bare, loaded = (median(times) for times in zip(*pairs, strict=True))
    print(
        f"llm --version: {bare:.0f} ms of CPU alone, {loaded:.0f} with the plugin ({loaded / bare - 1:+.1%})"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        seat_calls(Path(scratch))
        plugin_cost(Path(scratch))
