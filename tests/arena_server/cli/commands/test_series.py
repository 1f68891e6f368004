import json
import signal
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from arena_core.battle.settings import Settings
from arena_core.contests.folder import claim
from arena_core.contests.plan import Plan
from arena_core.records.identity import Identity, digest
from arena_server.cli.options import seat_without_model
from support.cluster import dask_cluster
from support.contests import answer, command, quitter, records_in
from support.serving import BIN, eventually

QUICK = "--maps riverlands --max-time 0:10 --parallel 1"
COMMANDERS = "series --a ai:rush:normal --b ai:swarm:normal --maps proving-grounds --max-time 0:20 --seeds 6"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hashes(folder):
    return {(r["seed"], r["seats"]["blue"]["player"]): r["hashes"] for r in records_in(folder)}


def test_each_map_and_seed_is_played_twice_with_the_sides_swapped():
    said = answer(f"series --a scripted --b {quitter(1)} {QUICK} --maps riverlands,random --seeds 2 --seed 5")
    records = records_in("battles")
    assert sorted((r["map"], r["seed"], r["end"]["winner"]) for r in records) == [
        (map, seed, winner)
        for map in ("random", "riverlands")
        for seed in (5, 6)
        for winner in ("blue", "red")
    ]
    assert sorted(said["records"]) == sorted(map(str, Path("battles").iterdir()))
    a = said["a"]
    assert (a["wins"], a["draws"], a["losses"], a["score"], a["high"]) == (8, 0, 0, 1, 1)
    assert 0.5 < a["low"] < 0.7
    assert (said["b"]["losses"], said["b"]["high"]) == (8, 1 - a["low"])


def test_run_again_it_plays_only_what_is_missing():
    line = f"series --a scripted --b {quitter(1)} {QUICK}"
    first = answer(line)
    kept = {path: Path(path).stat().st_mtime_ns for path in first["records"]}
    assert answer(line) == first
    assert answer(f"series --b scripted --a {quitter(1)} {QUICK}")["records"] == first["records"][::-1]
    longer = answer(f"{line} --seeds 2")
    assert longer["records"][:2] == first["records"]
    assert len(records_in("battles")) == 4
    assert {path: Path(path).stat().st_mtime_ns for path in kept} == kept


def test_battles_under_other_rules_are_not_taken_as_played():
    line = f"series --a scripted --b scripted {QUICK}"
    assert len(set(answer(line)["records"] + answer(f"{line} --mutators blitz")["records"])) == 4


def test_a_rules_file_edited_half_way_does_not_change_the_game():
    rules = Path("mine.toml")
    rules.write_text("[start]\nscrap = 901\n")
    idle = seat_without_model("scripted")
    plan = Plan(Settings(rules_file=rules), ["random"], range(2))
    first = plan.record(idle, idle, 0)
    rules.write_text("[start]\nscrap = 902\n")
    second = plan.record(idle, idle, 1)
    assert (second.sim, second.rules.start.scrap) == (first.sim, 901)
    assert second.terrain != first.terrain


def test_rules_and_map_files_that_are_saved_half_edited_have_no_effect():
    rules, map = Path("mine.toml"), Path("mine.txt")
    rules.write_text("[start]\nscrap = 901\n")
    map.write_text((files("arena_core.maps") / "built_in/riverlands.txt").read_text())
    idle = seat_without_model("scripted")
    plan = Plan(Settings(rules_file=rules), [str(map), "random"], range(2))
    plan.check(idle, idle)
    rules.write_text("[start\n")
    map.write_text("..")
    assert [plan.record(idle, idle, pair).rules.start.scrap for pair in range(4)] == [901] * 4


def test_a_battle_too_large_to_save_is_named_and_the_others_are_played(monkeypatch):
    Path("wordy.json").write_text(json.dumps({"1": [{"produce": "x" * 100}] * 30}))
    line = f"tournament scripted scripted:wordy.json {quitter(1)} {QUICK}"
    sizes = sorted(Path(path).stat().st_size for path in answer(f"{line} --out trial")["records"])
    monkeypatch.setattr("arena_core.records.store.MOST_BYTES", (sizes[1] + sizes[2]) // 2)
    said = command(line, status=1).stderr
    assert (
        said.count("failed: it could not be saved: a record may be") == 4 and "scripted:wordy against" in said
    )
    assert len(records_in("battles")) == 2


def test_until_decided_stops_at_the_verdict_and_stays_stopped():
    line = f"series --a {quitter(1)} --b scripted {QUICK} --until-decided"
    said = answer(line)
    assert (said["verdict"], len(said["records"]), said["planned"]) == ("b", 14, 240)
    assert "Decided after 7 pairs: scripted is the stronger" in command(line).stdout
    assert len(records_in("battles")) == 14


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--maps riverlands,frostbit", "frostbite"),
        ("--maps ,", "names no map"),
        ("--maps riverlands,Riverlands", "twice"),
        ("--b ai:rash:easy", "rush"),
        ("--b gpt-6-sol", "llm battledrones series"),
        ("--b seat", "serve"),
        ("--seeds 0", "--seeds"),
        ("--cluster nonsense://here", "Dask scheduler"),
    ],
)
def test_bad_input_is_refused_before_anything_is_played(flags, words):
    refused = command(f"series --a scripted --b scripted {flags}", status=2)
    assert words in refused.stderr
    assert refused.stderr.count("\n") == 1
    assert not Path("battles").exists()


def test_the_same_series_cannot_run_twice_at_once():
    key = Identity.of(seat_without_model("scripted")).key
    with claim(Path("battles"), digest([key, key])):
        assert "already meeting" in command(f"series --a scripted --b scripted {QUICK}", status=2).stderr


def test_ctrl_c_keeps_what_is_finished_and_says_how_it_stood():
    line = [BIN / "arena", *f"series --a scripted --b {quitter(1)} {QUICK} --seeds 5000".split()]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        eventually(lambda: len(list(Path("battles").glob("*.json"))) > 1)
        process.send_signal(signal.SIGINT)
        printed, said = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in said) == (130, False)
    assert "scripted scored 100%" in printed
    assert all(record["end"] for record in records_in("battles"))


def test_a_cluster_gives_the_same_hashes_even_when_a_worker_is_killed(tmp_path):
    command(f"{COMMANDERS} --out here")
    with dask_cluster(tmp_path, workers=2) as (address, workers):
        line = [BIN / "arena", *f"{COMMANDERS} --out there --cluster {address}".split()]
        with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
            for said in process.stderr:
                if said.lstrip().startswith("3/12"):
                    workers[0].kill()
        assert (process.returncode, workers[0].wait(10)) == (0, -signal.SIGKILL)
    assert len(hashes("there")) == 12
    assert hashes("there") == hashes("here")
    assert not list(tmp_path.glob("worker-*/**/*.json"))
