"""Benches that take a moment: every battle is called lost after ten seconds, and the drills are few."""

import json
from functools import partial
from pathlib import Path

from arena_core.contests.bench import baselines, budget, plan, progress
from arena_core.contests.drills import drill_set

STOP = 100  # ticks, which rounds 0 to 2 bring a battle to
DRILLS = 2


def shorten(monkeypatch):
    """In this process, which plans the battles. No baselines are shipped, whatever the package has."""
    monkeypatch.setattr(plan, "FIRST_CHECK", STOP)
    monkeypatch.setattr(plan, "HOPELESS", 1)
    monkeypatch.setattr(budget, "LIKELY_FIRST", STOP)
    monkeypatch.setattr(budget, "LIKELY", STOP)
    monkeypatch.setattr(budget, "turns_under", lambda settings: 6)
    monkeypatch.setattr(progress, "drill_set", partial(drill_set, ["purse"], DRILLS))
    monkeypatch.setattr(baselines, "FOLDER", Path(__file__).parent)


def record_of(folder, number):
    """The file of the bench's battle with this number."""
    [path] = (
        path
        for path in Path(folder).glob("*.json")
        if json.loads(path.read_bytes()).get("bench", {}).get("number") == number
    )
    return path


def without_paths(card):
    battles = [battle | {"record": None} for battle in card["battles"]]
    return card | {"battles": battles, "records": len(card["records"]), "page": None}
