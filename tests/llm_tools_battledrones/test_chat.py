"""The commands that `arena serve` prints, pasted into a shell, with a fake provider as the model."""

import csv
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from arena_core.records.replay import check
from arena_core.records.store import read_record
from support import contests
from support.provider import Provider, Reply, end_round
from support.serving import Served, plain_environment, status

SHORT = ("--port", "0", "--max-time", "0:30", "--out", "our battles")


def pasted(served, colour, chat):
    [command] = [
        line
        for line in served.said.splitlines()
        if served.seats[colour] in line and line.strip().startswith("llm chat" if chat else "llm -T")
    ]
    return command


def shell(command, environment, typed=""):
    # With no other plugin, since provider plugins take seconds to import.
    env = plain_environment(**environment, LLM_LOAD_PLUGINS="llm-tools-battledrones")
    return subprocess.run(
        f"exec {command}", shell=True, input=typed, env=env, text=True, capture_output=True, timeout=200
    )


def obedient(request):
    """Reads the briefing, then plays up to the round that the person last named."""
    role, last = request.said[-1]
    goal = re.search(r"round (\d+)", [text for role, text in request.said if role == "user"][-1])
    if role == "user":
        return Reply([("briefing", {}), ("observe", {})])
    now = re.search(r"^ROUND (\d+)/", last, re.MULTILINE)
    if not now or (goal and now[1] == goal[1]) or "battle is over" in last.lower():
        return Reply(text="Your call.")
    return end_round({"opener": "blitz"} if now[1] == "0" else {"produce": "stinger"})


def thinking(served):
    with closing(sqlite3.connect(served.record.with_suffix(".logs.db"))) as db:
        return set(db.execute("select side, model, round from thinking where tool_calls like '%end_round%'"))


def test_a_person_talks_a_model_through_a_battle_quits_and_comes_back(tmp_path):
    with Provider(obedient) as provider, Served(tmp_path, "serve", *SHORT, "--red", "scripted") as served:
        environment, command = provider.install(tmp_path / "llm"), pasted(served, "blue", chat=True)
        first = shell(f"{command} -m fake", environment, "Play until round 2.\nOn to round 4.\nexit\n")
        assert (first.returncode, first.stdout.count("Your call.")) == (0, 2)
        assert status(served.seats["blue"])["round"] == 4

        second = shell(f"{command} -c", environment, "Finish it.\nexit\n")
        assert second.returncode == 0, second.stderr
    record = read_record(served.record)
    assert (record.end.tick, check(record)) == (300, None)
    assert thinking(served) == {("blue", "fake", round) for round in range(7)}
    rows = csv.DictReader(contests.command(f"stats '{served.record}' --csv").stdout.splitlines())
    [chat] = [row for row in rows if row["player"] == "seat"]
    assert [chat[name] for name in ("input", "output", "cost")] == ["", "", ""]


def test_two_llm_processes_play_each_other_in_step(tmp_path):
    models = {"blue": "fake", "red": "fake-b"}
    with Provider(obedient) as provider, Served(tmp_path, "serve", *SHORT, "--red", "seat") as served:
        environment = provider.install(tmp_path / "llm")
        commands = [f"{pasted(served, colour, chat=False)} -m {model}" for colour, model in models.items()]
        with ThreadPoolExecutor() as terminals:
            for player in terminals.map(lambda command: shell(command, environment), commands):
                assert player.returncode == 0, player.stderr
    record = read_record(served.record)
    assert (record.end.tick, check(record)) == (300, None)
    assert record.openers == {"blue": "blitz", "red": "blitz"}
    assert thinking(served) == {(*player, round) for player in models.items() for round in range(7)}


@pytest.mark.slow
def test_two_llm_processes_with_no_database_named_both_log_their_games(tmp_path):
    with Provider(obedient) as provider, Served(tmp_path, "serve", *SHORT, "--red", "seat") as served:
        environment = provider.install(tmp_path / "llm")
        commands = [
            f"""llm -m fake -T 'BattleDrones("{url}")' --cl 0 Play.""" for url in served.seats.values()
        ]
        with ThreadPoolExecutor() as terminals:
            for player in terminals.map(lambda command: shell(command, environment), commands):
                assert player.returncode == 0, player.stderr
    with closing(sqlite3.connect(tmp_path / "llm/logs.db")) as db:
        assert db.execute("select count(*) from turns").fetchone() == (provider.count,)


def test_a_model_that_keeps_calling_a_server_that_has_gone_is_stopped_with_a_sentence(tmp_path):
    with Provider(lambda request: end_round()) as provider:
        with Served(tmp_path, "serve", *SHORT, "--red", "scripted") as served:
            command = pasted(served, "blue", chat=False).replace("--td", "")
        player = shell(f"{command} -m fake", provider.install(tmp_path / "llm"))
    assert (player.returncode, player.stderr.count("\n"), provider.count) == (1, 1, 4)
    assert "is not running" in player.stderr


@pytest.mark.slow
def test_under_the_responses_api_a_chat_keeps_optional_arguments_optional(tmp_path):
    with Provider(lambda request: Reply(text="Hello.")) as provider:
        chat = f"""llm chat -T 'BattleDrones("{provider.url}/seat/unused")' -m fake-responses --no-stream"""
        done = shell(chat, provider.install(tmp_path / "llm"), "Hello.\nexit\n")
    assert done.returncode == 0, done.stderr
    assert [tool["strict"] for tool in provider.requests[0].body["tools"]] == [False] * 6
