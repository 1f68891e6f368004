"""The processor time of `site` on many short battles: a first build, and a rebuild with ten more."""

import os
import time
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_server.viewer.site import write_site

BATTLES, MORE = 2000, 10


def add(folder: Path, seeds: range) -> None:
    for seed in seeds:
        settings = Settings(map="proving-grounds", seed=seed, max_seconds=10)
        record = play(new_record("ai:rush:normal", "ai:boom:normal", settings))
        (folder / f"{record.id}.json").write_text(record.model_dump_json(), encoding="utf-8")


def build(folder: Path) -> None:
    before, start = os.times(), time.monotonic()
    counts = write_site(
        [folder], folder / "site", None, False, print, lambda total: nullcontext(lambda: None)
    )
    after = os.times()
    own, workers = sum(after[:2]) - sum(before[:2]), sum(after[2:4]) - sum(before[2:4])
    print(
        f"{counts.written} of {counts.battles} pages written: {own:.1f} s of processor time in the command "
        f"and {workers:.1f} s in its workers; {time.monotonic() - start:.0f} s by the clock"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        add(Path(scratch), range(BATTLES))
        build(Path(scratch))
        add(Path(scratch), range(BATTLES, BATTLES + MORE))
        build(Path(scratch))
