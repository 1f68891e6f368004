import json
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from arena_core import Battle
from arena_core.drills import all_drills
from support.contests import answer, command, records_in
from support.drills import solution
from support.serving import BIN, hear_ctrl_c, plain_environment, post, status

ONE = "--only maze --each 1"
TWO = "--only maze,hammer --each 1"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch, shared_worker):
    monkeypatch.chdir(tmp_path)


def test_with_no_seat_it_lists_the_drills():
    assert [row["name"] for row in answer("drills")] == list(all_drills())
    listed = command("drills --only map").stdout
    assert ("maze" in listed, "purse" in listed) == (True, False)


def test_a_commander_is_scored_by_skill_and_its_records_replay():
    said = answer(f"drills ai:balanced:normal {TWO}")
    assert (set(said["skills"]), set(said["drills"])) == ({"map", "tactics"}, {"maze", "hammer"})
    assert said["score"] == pytest.approx(sum(r["drill"]["score"] for r in records_in("battles")) / 2)
    assert said["low"] <= said["score"] <= said["high"]
    for path in said["records"]:
        command(f"replay {path}")


def test_the_worst_instances_are_offered_to_watch():
    said = command(f"drills scripted {TWO}").stdout
    assert "scores 0 of 100" in said and "No skill is clearly its weakest" in said
    assert all(f"watch {path}" in said for path in Path("battles").glob("*.json"))


def test_the_reference_scores_100_and_is_told_of_no_weakness():
    said = command(f"drills reference {TWO}").stdout
    assert "reference scores 100 of 100" in said
    assert "weakest" not in said and "watch" not in said


def test_a_larger_each_plays_only_what_is_new():
    first = answer(f"drills reference {ONE}")
    kept = Path(first["records"][0]).read_bytes()
    second = answer("drills reference --only maze --each 2")
    assert [record["seed"] for record in records_in("battles")] == [1, 2]
    assert Path(second["records"][0]).read_bytes() == kept
    assert (first["instances"], second["instances"]) == (1, 2)


def test_two_players_are_compared_instance_by_instance():
    said = answer(f"drills scripted reference {TWO}")
    assert [player["score"] for player in said["players"]] == [0, 100]
    assert (said["lead"]["score"], said["lead"]["instances"]) == (-100, 2)
    assert "neither is clearly ahead" in command(f"drills scripted reference {TWO}").stdout
    assert len(records_in("battles")) == 4


@pytest.mark.slow
def test_enough_instances_show_who_is_ahead():
    assert "reference is clearly ahead" in command("drills scripted reference --only hammer").stdout


def test_a_dry_run_writes_nothing():
    assert f"of {len(all_drills())} drills" in command("drills reference --dry-run").output
    assert not Path("battles").exists()


def test_ratings_leave_drills_out():
    command(f"drills scripted reference {ONE}")
    assert "Left out 2 battles: a drill has a score" in command("ratings battles").output


def test_run_plays_one_drill_and_resume_finishes_one():
    assert answer("run --drill maze --seed 1 --blue reference")["score"] == 100
    battle = Battle("scripted", drill="maze", seed=1)
    assert battle.over
    record = json.loads((path := battle.save("stopped")).read_bytes())
    record |= {"tick": 0, "end": None, "turns": [], "log": []}
    record |= {name: record[name][:1] for name in ("hashes", "timeline")}
    path.write_text(json.dumps(record))
    assert answer(f"resume {path}")["score"] == 0
    command(f"replay {path}")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("drills reference --only mase", 'Unknown drill or skill "mase"; did you mean maze?'),
        ("drills reference --only tactcs", "did you mean tactics?"),
        ("drills --each 2", "only lists the drills; leave out --each."),
        ("drills --dry-run", "only lists the drills; leave out --dry-run."),
        ("drills reference --port 9000", "leave out --port."),
        ("drills reference --patience 5", "leave out --patience."),
        ("drills reference reference", "same player"),
        ("drills reference scripted ai", "or two to compare"),
        ("drills human", "arena play"),
        (f"drills reference --seed {2**60}", "A seed may be"),
        ("drills seat reference", "alone first"),
        ("run --drill mase", 'Unknown drill "mase"; did you mean maze?'),
        ("run --drill maze --red ai", "leave out --red."),
        ("run --drill maze --map riverlands", "leave out --map."),
        ("run --drill maze --max-time 1:00", "leave out --max-time."),
        ("run --drill maze --open-radio", "leave out --open-radio."),
        ("run --blue reference", "plays only a drill"),
    ],
)
def test_what_cannot_be_done_gets_one_sentence_and_makes_no_file(line, says):
    [sentence] = command(line, 2).output.splitlines()
    assert says in sentence
    assert list(Path().iterdir()) == []


def test_a_drill_cannot_be_branched():
    path = answer("run --drill maze --seed 1 --blue reference")["record"]
    assert "cannot be branched" in command(f"run --from {path} --at 0:00", 2).stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.update(map="riverlands"),
        lambda record: record.pop("drill"),
        lambda record: record["drill"].update(score=None),
        lambda record: record["drill"].update(skill="juggling"),
        lambda record: record["seats"]["blue"].update(kind="ai", player="ai:rush:hard"),
    ],
    ids=["map", "drill", "score", "skill", "player"],
)
def test_a_damaged_record_in_the_folder_is_named_and_not_counted(damage):
    [path] = map(Path, answer(f"drills reference {ONE}")["records"])
    damage(record := json.loads(path.read_bytes()))
    path.write_text(json.dumps(record))
    assert f"{path} is damaged; move it away" in command(f"drills reference {ONE}", 2).stderr


@contextmanager
def serving():
    """Yields the process, and the URL of its one instance."""
    line = [BIN / "arena", "drills", "seat:Ada", *ONE.split(), "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, env=plain_environment(), preexec_fn=hear_ctrl_c, **pipes) as process:
        try:
            yield process, next(line.split()[3] for line in process.stdout if "/seat/" in line)
        finally:
            process.kill()


@pytest.mark.slow
def test_an_outside_player_goes_on_after_a_stop_and_is_then_compared():
    plan = solution("maze")
    with serving() as (process, url):
        assert "ROUND 2/" in post(url, "end_round", orders=plan[1], round=1).text
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    with serving() as (process, url):
        for round in range(status(url)["round"], all_drills()["maze"].rounds + 1):
            assert round > 1
            ending = post(url, "end_round", orders=plan.get(round, []), round=round).text
        assert "You scored 100 of 100" in ending and "\nPOINTS " in ending
        assert "scores 100 of 100" in process.stdout.read()
        assert process.wait(60) == 0
    assert answer(f"drills seat:Ada scripted {ONE}")["lead"]["score"] == 100
    assert len(records_in("battles")) == 2
