import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from llm.cli import cli

from arena_core.battle.settings import Settings
from arena_core.errors import BadInput
from arena_core.players.bot import check_bot
from arena_core.records.store import read_record
from arena_core.rules.load import load_rules
from llm_tools_battledrones.browse.database import gather
from llm_tools_battledrones.forge.battles import ForgePlan
from llm_tools_battledrones.forge.prompt import commission
from llm_tools_battledrones.forge.versions import source_in
from support.provider import Failure, Reply, in_turn

CRASHES = "def play(view):\n    return [view['armies']]\n"
WINS = """\
def play(view):
    if view["round"] == 0:
        return [{"opener": "airwing"}]
    return [{"attack_move": ["army"], "to": view["enemy_start"]}, {"produce": "teapot"}]
"""
RESIGNS = "def play(view):\n    return [{'resign': True}]\n"
# So that a battle is won in half a minute.
FRAIL = "buildings.hq.hp = 1\nunits.wasp.speed = 10\nunits.wasp.hp = 9000\ncombat.engage = 3"


def answer(source, **more):
    return Reply(text=f"Here it is.\n```python\n{source}```\nGood luck.", **more)


@pytest.fixture
def forge(tmp_path, provider):
    (tmp_path / "frail.toml").write_text(FRAIL)

    def forge(*flags, model="fake", as_json=True):
        small = [
            "--against",
            "scripted",
            "--practice",
            1,
            "--pairs",
            1,
            "--parallel",
            1,
            "--max-time",
            "1:00",
        ]
        where = ["--rules", tmp_path / "frail.toml", "--out", tmp_path / "out", *["--json"] * as_json]
        command = ["battledrones", "forge", "-m", model, *small, *where, *flags]
        return CliRunner().invoke(cli, list(map(str, command)), catch_exceptions=False)

    return forge


def test_a_model_mends_a_draft_that_crashes_and_its_best_is_rated_on_new_maps(forge, provider, tmp_path):
    drafts = ["def play(view:\n", CRASHES, WINS, RESIGNS]
    provider.script = in_turn(*(answer(draft, reasoning=f"Idea {n}") for n, draft in enumerate(drafts, 1)))
    done = forge("--iterations", 4, model="claude-sonnet-5")
    result = json.loads(done.stdout)
    assert done.exit_code == 0
    assert [Path(version["file"]).read_text() for version in result["versions"]] == drafts
    assert [version["wins"] for version in result["versions"]] == [0, 0, 1, 0]
    assert (Path(result["folder"]) / "best.py").read_text() == WINS

    _, second, third, fourth = (request.said[-1][1] for request in provider.requests)
    assert "SyntaxError" in second
    assert "line 2: KeyError" in third
    assert "Blue won: red's HQ fell." in fourth
    assert "Refused x" in fourth
    assert "Your side's habits" in fourth
    assert "win chance" not in fourth
    assert len({request.system for request in provider.requests}) == 1

    practice = [read_record(path) for path in Path(result["folder"]).glob("*-practice/*.json")]
    test = [read_record(Path(path)) for path in result["records"]]
    assert (len(practice), [record.map for record in test]) == (3, ["random", "random"])
    assert not {record.seed for record in practice} & {record.seed for record in test}
    assert (result["test"]["wins"], result["ratings"][0]["player"]) == (2, "bot:v3")
    assert result["usage"]["cost"] > 0

    gather([Path(result["folder"])], tmp_path / "battles.db", pytest.fail)
    for path in (result["logs"], tmp_path / "battles.db"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("select round, reasoning from thinking").fetchall() == [
                (n, f"Idea {n}") for n in (1, 2, 3, 4)
            ]


def test_after_an_outage_the_same_command_pays_for_no_version_twice(forge, provider):
    provider.script = in_turn(answer(RESIGNS), Failure(401), answer(WINS))
    assert forge("--iterations", 2).exit_code == 3
    done = forge("--iterations", 2, as_json=False)
    assert "The best is v2.py" in done.stdout
    assert len(provider.billed) == 2


def test_a_version_that_the_disk_had_no_room_for_is_not_bought_again(forge, provider, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    provider.script = lambda request: answer(RESIGNS, output=500)
    with monkeypatch.context() as patch:
        patch.setattr("llm_tools_battledrones.forge.loop.log_answer", full_disk)
        assert "disk is full" in forge("--iterations", 1).stderr
    result = json.loads(forge("--iterations", 1).stdout)
    assert (Path(result["best"]).read_text(), result["usage"]["output"], provider.count) == (RESIGNS, 500, 1)


def test_without_the_sandbox_it_is_refused_before_paying(forge, provider, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_monty", None)
    monkeypatch.delitem(sys.modules, "arena_core.players.sandbox", raising=False)
    done = forge()
    assert (done.exit_code, provider.count) == (2, 0) and "install it with" in done.stderr


LACKING = {
    "`yield`": "def f():\n    yield 1\nlist(f())",
    "`del d[k]`": "d = {1: 2}\ndel d[1]",
    "`next()` on a generator expression": "next(x for x in [1])",
    "`@property`": "class A:\n    @property\n    def b(self):\n        return 1\nA().b",
    "`@staticmethod`": "class A:\n    @staticmethod\n    def b():\n        return 1\nA.b()",
    "subclasses of `Exception`": "class A(Exception):\n    pass",
    "heapq": "import heapq",
    "enum": "import enum",
    "operator": "import operator",
    "`OrderedDict`": "from collections import OrderedDict",
    "`cmp_to_key`": "from functools import cmp_to_key",
}


def test_the_prompt_names_what_the_sandbox_lacks():
    told = commission(ForgePlan((), 1, 1, Settings(), load_rules()))
    for words, code in LACKING.items():
        assert words in told.partition("It lacks")[2].partition("\n")[0]
        with pytest.raises(BadInput, match="cannot start"):
            check_bot(f"{code}\ndef play(view):\n    return []\n", "v1.py")


def test_it_stops_writing_at_the_cost_cap_and_rates_what_it_has(forge, provider):
    provider.script = lambda request: answer(RESIGNS, output=15_000)
    done = forge("--max-tokens", 62_000)
    result = json.loads(done.stdout)
    assert done.exit_code == 0
    assert 1 <= len(result["versions"]) < 5
    assert result["usage"]["input"] + result["usage"]["output"] <= 62_000
    assert result["test"]["losses"] == 2


def test_a_model_that_writes_no_bot_fails_the_check(forge, provider):
    provider.script = lambda request: Reply(text="I would rather not.", capped=True)
    done = forge("--iterations", 2, as_json=False)
    assert done.exit_code == 1
    assert "No version could play" in done.stdout
    assert "cut off at the token limit" in provider.requests[1].said[-1][1]


@pytest.mark.parametrize(
    ("model", "flags", "says"),
    [
        ("cadet", [], "cannot write a bot"),
        ("ai:rush", [], "cannot write a bot"),
        ("fak", [], "did you mean fake"),
        ("fake", ["--against", "fake"], "--against takes a commander"),
        ("fake-c", ["--max-cost", 1], "needs a price"),
    ],
)
def test_bad_input_is_refused_before_anything_is_paid_or_written(
    forge, provider, tmp_path, model, flags, says
):
    done = forge(*flags, model=model)
    assert (done.exit_code, provider.count, (tmp_path / "out").exists()) == (2, 0, False)
    assert says in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        CRASHES,
        f"```\n{CRASHES}```",
        f"Old:\n```py\ndef play(): 1\n```\nNew:\n```python\n{CRASHES}```\nRun it:\n```sh\narena run\n```",
        "1. The bot:\n   ```python\n   def play(view):\n       return [view['armies']]\n   ```",
        f"```python\n{CRASHES}",
    ],
)
def test_the_bot_is_found_however_the_answer_sets_it_out(text):
    assert source_in(text) == CRASHES
