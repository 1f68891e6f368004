import json
from functools import partial

import pytest

from arena_core.contests.drills import drill_set
from arena_core.fitted import fitted
from arena_server.cli.refit import drills
from support.contests import command


@pytest.mark.slow
def test_a_search_is_stored_and_a_check_fails_on_one_that_differs(monkeypatch, tmp_path):
    monkeypatch.setattr(drills, "drill_set", partial(drill_set, ["maze"], 1))
    command(f"refit drills --into {tmp_path}")
    attempt, plan = fitted("drills")["solutions"]["maze 1"]
    assert json.loads((tmp_path / "drills.json").read_bytes())["solutions"] == {"maze 1": [attempt, plan]}
    command("refit drills --check")
    monkeypatch.setattr(drills, "fitted", lambda _: {"solutions": {"maze 1": [attempt + 1, plan]}})
    assert "missed by: drills" in command("refit drills --check", 1).stdout
