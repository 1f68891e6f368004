"""A drill's record may come from anyone."""

import json
from functools import cache

import pytest

from arena_core import BadInput, Battle
from arena_core.records.replay import check
from arena_core.records.store import parse_record
from support.copies import record_of
from support.drills import played, solution
from support.watching import arena


@cache
def finished():
    return json.dumps(record_of(played("maze", solution("maze"))))


def changed(path, value):
    record = json.loads(finished())
    *parents, last = path.split(".")
    part = record["drill"]
    for parent in parents:
        part = part[parent]
    part[last] = value
    return json.dumps(record).encode()


def piece(kind="stinger", x=3, y=3, **more):
    return {"kind": kind, "x": x, "y": y, **more}


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("position.blue.pieces", [], "pieces"),
        ("position.blue.pieces", [piece()] * 401, "pieces"),
        ("position.blue.pieces", [piece("dragon")], "dragon, which its rules lack"),
        ("position.red.pieces", [piece(x=-1)], "off its map"),
        ("position.red.pieces", [piece("hq", y=10**30)], "off its map"),
        ("position.red.pieces", [piece(health=0)], "health"),
        ("position.red.strikes", [["meteor", 1, 1, 5]], "meteor, which its rules lack"),
        ("position.red.strikes", [["hammer", 999, 1, 5]], "off its map"),
        ("position.blue.ready", {"meteor": 0}, "meteor, which its rules lack"),
        ("position.blue.scrap", -1, "scrap"),
        ("position.ore", [[999, 0, 5]], "off its map"),
        ("scoring.destroyed", "twice", "destroyed"),
        ("name", "../../\x1b[2J", "name"),
        ("goal", "x" * 2001, "goal"),
        ("score", 101, "score"),
        ("reference", 10**400, "reference"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_drill_that_cannot_be_set_out_is_refused_in_one_sentence(tmp_path, path, value, says):
    (file := tmp_path / "drill.json").write_bytes(changed(path, value))
    with pytest.raises(BadInput, match=says) as refusal:
        Battle.load(file)
    assert str(refusal.value).isprintable()
    assert arena("replay", file).exit_code != 0


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("score", 50, "does not score"),
        ("score", None, "does not score"),
        ("points", 10**6, "does not score"),
        ("reference", 10**6, "does not score"),
        ("scoring", {}, "does not score"),
        ("position.blue.pieces", [piece()] * 400, "hashes differ"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_replay_finds_a_score_or_a_position_that_was_changed(path, value, says):
    assert says in check(parse_record(changed(path, value), "drill.json")).message
