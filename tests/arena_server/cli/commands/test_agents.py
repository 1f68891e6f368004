"""`py:` seats on the command line."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from arena_core.records.replay import check
from arena_core.records.store import read_record
from llm_tools_battledrones.commands import main as with_models
from support.contests import answer, command, records_in
from support.provider import Failure, Provider, rush
from support.serving import Served, eventually, post, status

AGENT = """
from pathlib import Path
print("imported")

def play(seat):
    number = seat.observe("json")["round"]
    print("thinking")
    with open("calls.txt", "a") as calls:
        calls.write(f"{number} ")
    if number == 1:
        1 / 0
    if number == 3 and not Path("stopped").exists():
        Path("stopped").touch()
        raise KeyboardInterrupt
    seat.spend(input=1000, cost=0.25)
"""


@pytest.fixture(autouse=True)
def an_agent_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("agent.py").write_text(AGENT)


def test_resume_needs_the_same_agent_named_again_and_calls_it_for_no_past_round():
    stopped = command("run --blue py:agent.py:play --max-time 0:20 --json", status=130)
    record = json.loads(stopped.stdout)["record"]
    assert "agent.py, line 11: ZeroDivisionError" in stopped.stderr
    assert "name it again with --blue" in command(f"resume {record}", status=2).stderr
    assert "red is ai:" in command(f"resume {record} --blue py:agent.py:play --red seat", status=2).stderr
    Path("agent.py").write_text(AGENT + "# edited")
    assert "edited" in command(f"resume {record} --blue py:agent.py:play", status=2).stderr
    Path("agent.py").write_text(AGENT)

    suggested = next(line for line in stopped.stderr.splitlines() if " resume " in line)
    assert answer(shlex.join(shlex.split(suggested)[shlex.split(suggested).index("resume") :]))["tick"] == 200
    assert Path("calls.txt").read_text() == "0 1 2 3 3 4 "
    assert records_in("battles")[0]["usage"]["blue"]["cost"] == 1


def test_an_agent_plays_a_series_in_workers_and_ratings_say_that_it_is_not_sealed(capfd):
    series = (
        "series --a py:agent.py:play --b scripted --maps riverlands --seeds 1 --max-time 0:05 --parallel 1"
    )
    result = answer(series)
    assert (result["a"]["player"], result["a"]["draws"], result["a"]["cost"]) == ("py:agent:play", 2, 0.5)
    printed = capfd.readouterr()
    assert (printed.out, "line 11: ZeroDivisionError" in printed.err) == ("", True)
    assert answer(series) == result
    assert Path("calls.txt").read_text() == "0 1 0 1 "
    assert "sealed" in command("ratings battles").stdout


def test_a_tournament_goes_on_from_the_round_in_which_its_worker_died():
    Path("agent.py").write_text(AGENT.replace("raise KeyboardInterrupt", "__import__('os')._exit(1)"))
    tournament = (
        "tournament py:agent.py:play scripted --maps riverlands --seeds 1 --max-time 0:20 --parallel 1"
    )
    command(tournament, status=1)
    assert sorted((record["tick"], bool(record["end"])) for record in records_in("battles")) == [
        (100, False),
        (200, True),
    ]
    result = answer(tournament)
    assert {place["player"] for place in result["standings"]} == {"py:agent:play", "scripted"}
    assert sorted(result["records"]) == sorted(map(str, Path("battles").glob("*.json")))
    assert Path("calls.txt").read_text() == "0 1 2 3 " + "0 1 2 3 4 " + "3 4 "
    assert [check(read_record(Path(path))) for path in result["records"]] == [None, None]
    assert [sum(side["cost"] for side in r["usage"].values()) for r in records_in("battles")] == [1, 1]


def test_an_agent_plays_an_outside_player_and_is_named_again_to_resume(tmp_path):
    Path("stopped").touch()
    with Served(tmp_path, "serve", "--port", "0", "--red", "py:agent.py:play", "--max-time", "0:10") as first:
        post(first.seats["blue"], "end_round")
        post(first.seats["blue"], "end_round")
        assert first.interrupt() == 130
        assert "py:agent:play lost round 1: agent.py, line 11: ZeroDivisionError" in first.said
        assert f"--red py:{tmp_path / 'agent.py'}:play" in first.said
        assert first.process.stdout.read() == b""
    with Served(tmp_path, "resume", first.record, "--red", "py:agent.py:play") as second:
        post(second.seats["blue"], "end_round", round=2)
        eventually(lambda: status(second.seats["blue"])["over"])
    assert Path("calls.txt").read_text() == "0 1 2 "
    assert read_record(first.record).usage["red"].cost == 0.5


def test_a_paused_battle_against_a_model_gets_its_agent_back_when_the_series_goes_on(tmp_path, monkeypatch):
    series = "series --a fake --b py:agent.py:play --maps riverlands --max-time 0:05 --parallel 1"
    with Provider(lambda request: Failure(401) if request.round else rush(request)) as provider:
        for name, value in provider.install(tmp_path / "llm").items():
            monkeypatch.setenv(name, value)
        command(series, status=3, group=with_models)
        assert records_in("battles")[0]["end"] is None
        provider.script = rush
        assert len(answer(series, group=with_models)["records"]) == 2
    assert sorted(Path("calls.txt").read_text().split()) == ["0", "0", "1", "1"]
