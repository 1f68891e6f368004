"""How series scale, and how long a thousand records take to read. Each part runs the real commands.

    uv run python benchmarks/series.py [cores] [memory] [models] [reading] [field]

With no argument all five run. Wall times mean something only on a quiet machine with two cores or more.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from arena_core.records.schema import End, Entry, Result, SeatInfo, Spend, Usage
from arena_core.records.store import read_record
from support.chance import expected, sparse_meetings
from support.provider import Provider, rush
from support.serving import BIN

COMMANDERS = "arena series --a ai:rush:normal --b ai:balanced:normal"
ROUNDS = 120  # in the log of each record that is read: a ten-minute battle


@dataclass
class Cost:
    seconds: float
    cpu: float
    megabytes: float  # the peaks of the command and its workers, added up


def measure(folder: Path, line: str, env: dict[str, str] | None = None) -> Cost:
    program, *arguments = line.split()
    peaks: dict[int, int] = {}
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(
        [BIN / program, *arguments], cwd=folder, env=os.environ | (env or {}), **quiet
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                for member in [process, *process.children(recursive=True)]:
                    peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss)
            # Seldom, since listing processes takes time from the cores that are being measured.
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
    seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert process.returncode == 0, f"{line} exited with {process.returncode}"
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(seconds, cpu, sum(peaks.values()) / 1e6)


def cores(folder: Path) -> None:
    """Each worker starts up and works out routes by itself, which weighs more in a short series."""
    for seeds in 2, 5:
        line = f"{COMMANDERS} --seeds {seeds}"
        one, two = (measure(folder, f"{line} --parallel {n} --out cores-{seeds}-{n}") for n in (1, 2))
        print(f"{12 * seeds} whole battles: {one.seconds:.1f} s on one core, {two.seconds:.1f} s on two")
        print(f"  {one.seconds / two.seconds:.2f} times as fast (wanted: 1.7)")


def memory(folder: Path) -> None:
    for battles in 100, 1000:
        flags = (
            f"--maps riverlands --max-time 0:10 --seeds {battles // 2} --parallel 2 --out memory-{battles}"
        )
        cost = measure(folder, f"{COMMANDERS} {flags}")
        print(f"{battles} short battles, two workers: {cost.megabytes:.1f} MB in all")


def models(folder: Path) -> None:
    setup = "--map riverlands --max-time 1:00"
    with Provider(lambda request: replace(rush(request), delay=2), keep_requests=False) as provider:
        env = provider.install(folder / "llm")
        one = measure(folder, f"llm battledrones run --blue fake --red fake-b {setup} --out one", env)
        flags = f"--a fake --b fake-b --seeds 4 --parallel 8 {setup} --out eight"
        eight = measure(folder, f"llm battledrones series {flags}", env)
    print(f"Fake models, 2 s a reply: one battle {one.seconds:.1f} s, eight {eight.seconds:.1f} s")
    print(f"  {eight.seconds / one.seconds:.2f} times as long (wanted: 1.5); CPU of eight {eight.cpu:.1f} s")


def reading(folder: Path) -> None:
    """Copies of a real battle, with a log such as two models write and made-up results among ten players."""
    measure(folder, "arena run --blue ai:boom:normal --red ai:ironclad:normal --seed 1 --out model")
    record = read_record(next((folder / "model").glob("*.json")))
    spend = Spend(input=6500, cached=5500, output=900, cost=0.02, seconds=12.5)
    orders = [{"produce": "wasp", "count": 2}, {"build": "turret"}, {"attack_move": ["army"], "to": [44, 9]}]
    results = [Result(ok=True, message="Queued 2 wasp at #12"), Result(ok=True, message="Building a turret")]
    results.append(Result(ok=False, refusal="rule", message="Costs 275, you have 190"))
    rounds = [(round, colour) for round in range(ROUNDS) for colour in record.seats]
    written = {
        "orders": orders,
        "results": results,
        "notes": "Hold the bridge. " * 15,
        "usage": Usage().add(spend),
    }
    record.log = [Entry(round=round, side=colour, **written) for round, colour in rounds]
    record.spends = [(round, colour, spend) for round, colour in rounds]
    record.prompt = "wording"

    (shelf := folder / "thousand").mkdir()
    for number in range(1000):
        pair, leg = divmod(number, 2)
        players = [pair % 10, (pair + 1 + pair // 10 % 9) % 10][:: -1 if leg else 1]
        record.id, record.seed = f"battle-{number}", pair
        record.seats = {
            colour: SeatInfo(kind="model", player=f"player-{player}")
            for colour, player in zip(("blue", "red"), players, strict=True)
        }
        blue_wins = (players[0] > players[1]) != (number % 7 == 0)
        record.end = End(tick=record.tick, winner="blue" if blue_wins else "red", reason="hq")
        (shelf / f"{record.id}.json").write_text(record.model_dump_json())
    size = sum(path.stat().st_size for path in shelf.iterdir()) / 1e6
    print(f"1,000 records of {ROUNDS} rounds, {size:.0f} MB (wanted: 15 s and 300 MB at most)")
    for command in "ratings", "stats":
        cost = measure(folder, f"arena {command} thousand")
        print(f"  {command}: {cost.seconds:.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")


def field(folder: Path) -> None:
    """Copies of a short real battle, as mirror pairs with made-up results between random opponents."""
    measure(folder, "arena run --seed 1 --max-time 1:00 --out model")
    record, rng = read_record(next((folder / "model").glob("*.json"))), random.Random(1)
    for players in 20, 400:
        (shelf := folder / f"field-{players}").mkdir()
        truth = [rng.uniform(0, 600) for _ in range(players)]
        for record.seed, meeting in enumerate(sparse_meetings(rng, players, 1000)):
            for blue, red in meeting, meeting[::-1]:
                record.id = f"{record.seed}-{blue}"
                record.seats = {
                    "blue": SeatInfo(kind="model", player=f"player-{blue}"),
                    "red": SeatInfo(kind="model", player=f"player-{red}"),
                }
                winner = "blue" if rng.random() < expected(truth[blue] - truth[red]) else "red"
                record.end = End(tick=record.tick, winner=winner, reason="hq")
                (shelf / f"{record.id}.json").write_text(record.model_dump_json())
        cost = measure(folder, f"arena ratings {shelf.name}")
        print(f"ratings of 2,000 records and {players} players (wanted: under 10 s)")
        print(f"  {cost.seconds:.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cores, memory, models, reading, field)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
