"""What `arena run` adds to a battle between commanders, in CPU time and in bytes written.

    uv run python benchmarks/one_battle.py [overhead] [saving]

With no argument both run. For the compiled figure, use the Python of a compiled install.
Exits with 1 if a target is missed.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from arena_core.records import store
from arena_server.cli import main

ARENA = Path(sys.executable).with_name("arena")
BLUE, RED = "ai:balanced:normal", "ai:ironclad:normal"
BARE = f"""
import time
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
engine = Engine(new_record({BLUE!r}, {RED!r}, Settings(seed=1)))
started = time.process_time()
engine.play_out()
print(time.process_time() - started)
"""
RUNS = 5
MOST_OVERHEAD = 1.2


def cpu_of(folder, *command):
    """The CPU seconds of a whole process, and what it printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def overhead(folder):
    """The bare battle is a process that plays the same battle with the engine alone, and saves nothing."""
    bare, whole = [], []
    for _ in range(RUNS):
        bare.append(cpu_of(folder, sys.executable, "-c", BARE))
        whole.append(cpu_of(folder, ARENA, "run", "--blue", BLUE, "--red", RED, "--seed", "1"))
    (least, rounds), (command, _) = min(bare), min(whole)
    print(cpu_of(folder, ARENA, "--version")[1].strip())
    print(f"The bare battle: {least:.2f} s of CPU, {float(rounds):.2f} s in its rounds (best of {RUNS})")
    print(
        f"arena run: {command:.2f} s, {command / least:.2f} times as much (wanted: {MOST_OVERHEAD} at most)"
    )
    return command / least <= MOST_OVERHEAD


def saving(folder):
    """An hour's battle, in which neither HQ can fall."""
    (rules := folder / "endless.toml").write_text("buildings.hq.hp = 1_000_000\neconomy.unit_cap = 20\n")
    flags = ["--blue", BLUE, "--red", RED, "--seed", "1", "--max-time", "60:00", "--rules", str(rules)]
    started = time.monotonic()
    with patch.object(store, "replace", wraps=store.replace) as saves:
        done = CliRunner().invoke(main, ["run", *flags, "--out", str(folder)], catch_exceptions=False)
    seconds, sizes = time.monotonic() - started, [len(call.args[1]) / 1e6 for call in saves.call_args_list]
    print(done.stdout.strip().splitlines()[0])
    print(f"{len(sizes)} saves in {seconds:.0f} s (wanted: one a second, and the first and the last)")
    print(f"  {sum(sizes):.1f} MB written for a record of {sizes[-1]:.1f} MB")
    return len(sizes) <= seconds + 3


if __name__ == "__main__":
    parts, met = {part.__name__: part for part in (overhead, saving)}, []
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            met.append(parts[name](Path(scratch)))
    sys.exit(not all(met))
