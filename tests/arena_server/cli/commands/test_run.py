import json
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena_core.battle.engine import Engine
from arena_core.records.store import read_record
from arena_server.cli import main
from support.serving import BIN, plain_environment


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def arena(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def played(flags=""):
    return json.loads(arena(f"run --max-time 0:30 --json {flags}").stdout)


def test_run_plays_to_the_end_and_leaves_only_a_record():
    outcome = played("--seed 7")
    record = read_record(Path(outcome["record"]))
    assert outcome == {
        "record": outcome["record"],
        "winner": record.end.winner,
        "reason": "time",
        "tick": 300,
    }
    assert record.seed == 7
    assert list(Path("battles").iterdir()) == [Path(outcome["record"])]


def test_the_commands_suggested_at_the_end_name_the_record():
    said = arena("run --max-time 0:10 --blue scripted --red scripted").stdout
    [record] = Path("battles").glob("*.json")
    assert "A draw at 0:10" in said
    assert f"arena replay {record}\n" in said


def test_replay_passes_a_true_record_and_names_the_time_at_which_a_false_one_diverges():
    path = Path(played()["record"])
    assert "ok" in arena("replay battles --mirror").stdout
    altered = json.loads(path.read_text())
    next(row for row in altered["hashes"] if row[0] == 200)[1] = "0" * len(altered["hashes"][0][1])
    Path("altered.json").write_text(json.dumps(altered))
    result = arena(f"replay altered.json {path} --json", status=1)
    assert [(verdict["ok"], verdict["diverged"]) for verdict in json.loads(result.stdout)] == [
        (False, 200),
        (True, None),
    ]
    assert "0:20" in result.stderr


def test_replay_names_a_damaged_file_and_checks_the_rest_but_does_not_pass():
    path = played()["record"]
    Path("battles/0.json").write_text("{")
    result = arena("replay battles", status=1)
    assert result.stderr.startswith("Skipped: battles/0.json")
    assert result.stdout.startswith(f"{path}: ok")


def test_a_suggested_command_works_whatever_the_folder_is_called():
    said = CliRunner().invoke(main, ["run", "--max-time", "0:05", "--out", "-o d'd"]).stdout
    replay = shlex.split(said.splitlines()[-1].partition("arena ")[2])
    assert ": ok" in CliRunner().invoke(main, replay).stdout


def test_the_ending_tells_a_script_of_its_refusals_and_a_bot_of_its_error():
    Path("script.json").write_text('{"0": [{"opener": "blits"}]}')
    Path("bot.py").write_text('def play(view):\n    return view["scarp"]\n')
    said = arena("run --blue scripted:script.json --red bot:bot.py --max-time 0:10").stdout
    assert 'Blue had 1 order refused, first in round 0: Unknown opener "blits"' in said
    assert "Red had a fault in 3 rounds, first in round 0: " in said and "scarp" in said


def test_a_branch_shares_its_parents_past():
    parent = Path(played()["record"])
    branch = read_record(Path(played(f"--from {parent} --at 0:20 --blue scripted")["record"]))
    assert branch.branch.tick == 200
    assert branch.hashes[:2] == read_record(parent).hashes[:2]


def test_a_branch_may_run_longer_than_its_parent_but_not_on_another_map():
    branch = f"run --from {played()['record']} --at 0:20 --json"
    assert json.loads(arena(f"{branch} --max-time 0:40 --map riverlands").stdout)["tick"] == 400
    assert "leave out --map" in arena(f"{branch} --map random", status=2).stderr
    assert "later than --at" in arena(f"{branch} --max-time 0:20", status=2).stderr


def test_resuming_a_finished_battle_reports_it_and_changes_nothing():
    outcome = played()
    before = Path(outcome["record"]).read_bytes()
    assert json.loads(arena(f"resume {outcome['record']} --json").stdout) == outcome
    assert Path(outcome["record"]).read_bytes() == before


def test_a_model_battle_is_sent_to_the_command_that_can_resume_it():
    record = json.loads(Path(played()["record"]).read_text())
    record["end"], record["seats"]["red"] = None, {"kind": "model", "player": "sol"}
    Path("paused.json").write_text(json.dumps(record))
    assert "llm battledrones resume paused.json" in arena("resume paused.json", status=2).stderr


def test_a_battle_that_outgrows_the_disk_pauses_and_resumes_to_the_same_hashes():
    resource = pytest.importorskip("resource")
    whole = Path(played("--seed 3")["record"])
    room = whole.stat().st_size - 500
    stopped = subprocess.run(
        [BIN / "arena", "run", "--max-time", "0:30", "--seed", "3", "--json"],
        capture_output=True,
        text=True,
        env=plain_environment(PYTHONDONTWRITEBYTECODE="1"),  # The limit would cut cached modules short.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    outcome = json.loads(stopped.stdout)
    assert (stopped.returncode, outcome["reason"]) == (3, None)
    assert outcome["tick"] == read_record(Path(outcome["record"])).tick < 300
    assert f"arena resume {outcome['record']}" in stopped.stderr
    assert stopped.stderr.splitlines()[-1].startswith("Paused: Cannot save")
    arena(f"resume {outcome['record']}")
    assert read_record(Path(outcome["record"])).hashes == read_record(whole).hashes


@pytest.mark.parametrize("command", ["run", "serve --port 0"])
def test_a_battle_whose_folder_is_renamed_pauses_and_resumes_from_there(monkeypatch, command):
    flags, play_round = "--blue ai --seed 3 --max-time 0:30 --json", Engine.play_round

    def renaming(engine):
        if engine.round == 3:
            Path("battles").rename("moved")
        play_round(engine)

    with monkeypatch.context() as patch:
        patch.setattr(Engine, "play_round", renaming)
        stopped = arena(f"{command} {flags}", status=3)
    assert json.loads(stopped.stdout)["reason"] is None
    assert "its folder has been moved" in stopped.stderr.splitlines()[-1]
    [moved] = Path("moved").glob("*.json")
    arena(f"resume {moved}")
    assert read_record(moved).hashes == read_record(Path(played(flags)["record"])).hashes


def test_a_battle_between_commanders_loads_no_server():
    done = subprocess.run(
        [BIN / "arena", "run", "--max-time", "0:01"],
        env=plain_environment(PYTHONPROFILEIMPORTTIME="1"),
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert imported & {"click", "jinja2", "numpy", "starlette", "uvicorn"} == {"click"}


def test_emoji_do_no_harm_in_an_ascii_locale():
    Path("script.json").write_text("{}")
    ascii_only = plain_environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    arguments = ["run", "--max-time", "0:10", "--blue", "scripted:script.json", "--out", "🛸"]
    done = subprocess.run([BIN / "arena", *arguments], env=ascii_only, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False)
    assert len(list(Path("🛸").glob("*.json"))) == 1
