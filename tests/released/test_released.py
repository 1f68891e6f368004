"""What earlier releases stored and offered. The files here are never edited; a new format adds a folder."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from arena_core.battle.engine import Engine
from arena_core.records.replay import check
from arena_core.records.store import read_record
from llm_tools_battledrones.logs import open_logs
from support.serving import plain_environment
from support.surface import surface

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(f"format-*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def holds(whole, part):
    """Later versions may add fields, but must keep every stored one as it was."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@each("*.json")
def test_a_released_record_opens_whole_and_replays(path):
    record = read_record(path)
    assert holds(json.loads(record.model_dump_json()), json.loads(path.read_bytes()))
    assert check(record) is None, "A change in how the sim behaves must go behind a new SIM_REVISION."
    assert check(record, mirror=True) is None


@each("unfinished*.json")
def test_a_released_record_that_was_unfinished_can_be_played_on(path):
    record = read_record(path)
    stopped = record.tick
    Engine(record).play_round()
    assert (record.tick, check(record)) == (stopped + record.round, None)


@each("*.logs.db")
def test_a_released_log_database_opens_whole(path, tmp_path):
    copy = shutil.copy(path, tmp_path)
    record = read_record(path.with_name(path.name.replace(".logs.db", ".json")))
    thinking = list(open_logs(Path(copy)).query("select round, side, observation from thinking"))
    assert sorted((row["round"], row["side"]) for row in thinking) == sorted(
        spend[:2] for spend in record.spends
    )
    assert all(row["observation"].startswith(f"ROUND {row['round']}/") for row in thinking)
    logs = ["llm", "logs", "-d", copy, "-n", "0", "--json"]
    read = subprocess.check_output(logs, env=plain_environment(LLM_USER_PATH=str(tmp_path)))
    assert len(json.loads(read)) == len(thinking) > 0


@each("surface.txt")
def test_every_released_name_flag_and_route_is_still_there(path):
    assert set(path.read_text(encoding="utf-8").splitlines()) - set(surface()) == set()
