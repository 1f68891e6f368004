"""What the driver adds to a round, and how large a round's request is.

Two model seats play all 240 rounds on Riverlands against a fake provider that answers at once: first
with armies that never grow, then with armies that grow and never fight.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import llm
import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_battles import battledrones
from support.provider import Provider, Reply, end_round

WINDOWS = {"rounds 14-34": slice(14, 34), "rounds 220-240": slice(220, 240)}


def now():
    return time.perf_counter(), time.process_time()


def milliseconds(moments):
    """The median wall and CPU time from one moment to the next."""
    return [1000 * median(b[clock] - a[clock] for a, b in pairwise(moments)) for clock in (0, 1)]


async def bare_calls(provider):
    provider.script = lambda request: Reply(text="Hello.")
    models = [llm.get_async_model(name) for name in ("fake", "fake-b")]
    moments = []
    for _ in range(40):
        await asyncio.gather(*(model.prompt("Hello.").text() for model in models))
        moments.append(now())
    return milliseconds(moments)


def battle(provider, out, title, orders):
    moments, memory, sizes, prefixes = [], [], [], set()

    def script(request):
        if request.model == "fake":
            moments.append(now())
            memory.append(psutil.Process().memory_info().rss / 1e6)
            prefix = json.dumps(request.body["tools"]) + request.system
            prefixes.add(prefix)
            sizes.append(len(prefix + request.observations[0]))
        return end_round(*orders) if request.round else end_round({"opener": "industry"})

    wall, cpu = asyncio.run(bare_calls(provider))
    provider.script, provider.count = script, 0
    played = battledrones("run", "--blue", "fake", "--red", "fake-b", "--seed", 1, "--out", out)
    units = sum(played.record["timeline"][-1]["blue"]["units"].values())
    print(f"{title} ({units} units a side at the end)")
    print(f"  two bare llm calls   {wall:4.0f} ms, {cpu:4.0f} ms of CPU")
    for name, window in WINDOWS.items():
        round_wall, round_cpu = milliseconds(moments[window])
        print(
            f"  {name:20} {round_wall:4.0f} ms, {round_cpu:4.0f} ms of CPU"
            f" ({round_wall / wall:.2f} and {round_cpu / cpu:.2f} times), {max(memory[window]):.0f} MB"
        )
    print(f"  responses a round    {provider.count / len(played.record['log']):.2f}")
    print(f"  request              {mean(sizes):,.0f} characters on average, {max(sizes):,} at most")
    print(f"  different prefixes   {len(prefixes)}")
    print(f"  log database         {played.path.with_suffix('.logs.db').stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Provider(keep_requests=False) as provider:
        # With the system's certificates, which a user's requests load too.
        env = provider.install(Path(folder, "llm"))
        os.environ.update({name: value for name, value in env.items() if not name.startswith("SSL_")})
        battle(provider, folder, "Idle armies", [])
        battle(provider, folder, "Growing armies", [{"produce": "stinger"}])
