import os
import sqlite3
from concurrent.futures import BrokenExecutor

import click
import pytest
from click.testing import CliRunner

from arena_core.errors import BadInput, Paused
from arena_server.cli import Commands, main


def test_the_version_says_which_sim_is_running():
    from arena_core.sim import step

    build = "plain Python" if step.__file__.endswith(".py") else "compiled"
    assert CliRunner().invoke(main, ["--version"]).stdout.endswith(f"(sim: {build})\n")


def test_every_command_loads_and_describes_itself():
    context = click.Context(main)
    for name in main.list_commands(context):
        assert main.get_command(context, name).help


@pytest.mark.parametrize(
    ("error", "status", "sentence"),
    [
        (BadInput("No such \x1b[2J map."), 2, "Error: No such \\x1b[2J map."),
        (PermissionError(13, "Permission denied", "battles"), 2, "Error: Permission denied: battles."),
        (sqlite3.OperationalError("disk is full"), 2, "Error: Cannot write the log database: disk is full."),
        (BrokenExecutor(), 1, "Error: A worker process was killed; if memory ran out, lower --parallel."),
        (Paused("The disk is full."), 3, "Paused: The disk is full."),
        (KeyboardInterrupt(), 130, "Interrupted."),
    ],
)
def test_each_way_of_stopping_is_one_sentence_and_its_own_status(monkeypatch, error, status, sentence):
    @click.command()
    def fail():
        raise error

    monkeypatch.setattr(click, "fail", fail, raising=False)
    result = CliRunner().invoke(Commands("arena", {"fail": "click:fail"}, "", help=""), ["fail"])
    assert (result.exit_code, result.stdout, result.stderr) == (status, "", sentence + "\n")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("serv", "did you mean serve"),
        ("browse battles", "llm battledrones browse"),
        ("series --a sciprted --b ai", "did you mean scripted"),
        ("tournament gpt-6-sol ladder", "llm battledrones tournament"),
        (f"series --a scripted --b ai --out {os.devnull}/x", "Not a directory"),
        ("run --mpa riverlands", "--map"),
        ("run --map riverland", "riverlands"),
        ("run --blue ai:balanced:eazy", "easy"),
        ("run --blue sciprted", "scripted"),
        ("run --blue gpt-6-sol", "llm battledrones run"),
        ("run --seed many", "--seed"),
        ("run --max-time soon", "M:SS"),
        ("run --round 0", "round"),
        ("run --clock nan", "--clock"),
        ("run --at 1:00", "--from"),
        ("serve --port 70000", "65535"),
        ("resume nothing.json", "nothing.json"),
        ("maps /dev/zero", "too large"),
        ("run --map /dev/zero", "too large"),
        ("run --rules /dev/zero", "too large"),
        ("run --blue bot:/dev/zero", "too large"),
        ("run --blue scripted:/dev/zero", "too large"),
        ("run --from /dev/zero --at 0:10", "too large"),
        *((f"{name} /dev/zero", "too large") for name in ("resume", "replay", "ratings", "stats", "watch")),
        ("replay .", "no records"),
        ("replay nothing.json", "nothing.json"),
    ],
)
def test_bad_input_is_refused_in_one_line_before_anything_is_written(tmp_path, monkeypatch, arguments, says):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, arguments.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert says in result.stderr
    assert not list(tmp_path.iterdir())
