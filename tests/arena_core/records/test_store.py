import json
import os
import re
from random import Random
from threading import Thread

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.errors import BadInput
from arena_core.records.replay import check
from arena_core.records.schema import End
from arena_core.records.store import RecordFile, find_records, is_being_played, parse_record, read_record


def fresh(blue="scripted"):
    return new_record(blue, "scripted")


def test_a_battle_never_overwrites_another(tmp_path):
    for _ in range(3):
        RecordFile.create(fresh(), tmp_path).close()
    paths = find_records([tmp_path])
    assert len(paths) == 3
    assert [read_record(path).id for path in paths] == [path.stem for path in paths]


@pytest.mark.parametrize(
    "seat", ["seat:../../x", "seat:CON.<a>|*?", "vendor/Model:7b", "seat:名前", "seat:" + "n" * 500]
)
def test_an_id_is_a_safe_file_name_whoever_plays(seat):
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-[a-z0-9-]{1,30}-vs-scripted-1", fresh(seat).id)


def test_two_cannot_hold_one_record(tmp_path):
    with RecordFile.create(fresh(), tmp_path) as file:
        assert is_being_played(file.path)
        with pytest.raises(BadInput, match="being played"):
            RecordFile.open(file.path)
    assert not is_being_played(file.path)
    with RecordFile.open(file.path) as again:
        again.record.end = End(tick=0, winner=None, reason="time")
    assert [path.name for path in tmp_path.iterdir()] == [file.path.name]


def test_a_record_that_an_editor_saved_again_still_reads(tmp_path):
    record = fresh()
    path = tmp_path / "saved.json"
    path.write_bytes(record.model_dump_json(indent=2).replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_record(path) == record


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"v": 1, "id"', "cut short"),
        (b"[1]", "not a battle record"),
        (b"\xff\xfe", "not UTF-8"),
        (b'{"v": 2, "version": "3.1"}', 'format 2, which needs battledrones-arena version "3.1"'),
        (b'{"v": 1}', "damaged record"),
        (b"[" * 100_000, "not valid JSON"),
    ],
    ids=range(6),
)
def test_what_is_no_record_is_named_as_such(content, message):
    with pytest.raises(BadInput, match=message):
        parse_record(content, "x.json")


def test_a_record_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(BadInput, match="50 MB"):
        read_record(tmp_path / "big.json")


def test_a_record_is_never_saved_larger_than_can_be_read_back(tmp_path):
    with RecordFile.create(fresh(), tmp_path) as file:
        file.record.radio.append((0, "blue", "x" * 50_000_000))
        with pytest.raises(OSError, match="50 MB"):
            file.save()
    assert read_record(file.path).radio == []


@pytest.mark.parametrize("place", ["settings", "driver"])
def test_a_record_is_never_saved_nested_deeper_than_can_be_read_back(tmp_path, place):
    with RecordFile.create(fresh(), tmp_path) as file:
        holder = file.record.driver if place == "driver" else file.record.seats["red"].settings
        holder["deep"] = json.loads("[" * 230 + "]" * 230)
        with pytest.raises(OSError, match="nested too deeply"):
            file.save()
    assert read_record(file.path) == file.as_saved()


def test_a_named_pipe_in_a_folder_of_records_is_passed_over(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    assert find_records([tmp_path]) == []


def test_a_record_from_a_pipe_cannot_be_played_on(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.json")
    Thread(target=pipe.write_text, args=[fresh().model_dump_json()], daemon=True).start()
    with pytest.raises(BadInput, match="is a pipe"):
        RecordFile.open(pipe)


def spots(value):
    """Every container and key in a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from spots(value[key])


@pytest.mark.parametrize("part", ["turns", "rules", "terrain", "the rest"])
def test_a_mangled_record_is_refused_diverges_or_is_harmless(part):
    engine = Engine(new_record("ai:rush:hard", "ai:skyforce:hard", Settings(map="proving-grounds")))
    for _ in range(4):
        engine.play_round()
    text, rng, caught = engine.record.model_dump_json(), Random(part), 0
    for _ in range(40):
        data = json.loads(text)
        places = list(spots(data[part])) if part in data else [(data, key) for key in data]
        holder, key = rng.choice(places)
        holder[key] = rng.choice([None, -1, 0, 1, 7, 10**12, 0.5, "", "hq", "goliath", [], [1, 4], {}, True])
        try:
            record = parse_record(json.dumps(data), "x.json")
            caught += check(record) is not None
            Engine(record).play_round()
        except BadInput:
            caught += 1
    assert caught >= 25
