import itertools
from types import SimpleNamespace

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.records.store import RecordFile, read_record
from arena_server.http import local
from support.serving import held, post


@pytest.fixture
def saved_ticks(monkeypatch):
    """The tick of each save, while each round takes a quarter of a second by the wall clock."""
    ticks, wall = [], SimpleNamespace(seconds=1)
    save, play_round = RecordFile.save, Engine.play_round

    def counted(file):
        ticks.append(file.record.tick)
        save(file)

    def timed(engine):
        wall.seconds += 0.25
        play_round(engine)

    monkeypatch.setattr(RecordFile, "save", counted)
    monkeypatch.setattr(Engine, "play_round", timed)
    monkeypatch.setattr(local, "time", SimpleNamespace(monotonic=lambda: wall.seconds))
    return ticks


def scripts(folder):
    return RecordFile.create(new_record("scripted", "scripted", Settings(max_seconds=60)), folder)


def test_a_battle_with_no_outside_seat_is_saved_by_the_wall_clock_and_at_its_end(tmp_path, saved_ticks):
    with scripts(tmp_path) as file:
        local.LocalBattle(file).play_out()
    assert sorted(set(saved_ticks)) == [0, 250, 500, 600]
    assert read_record(file.path).end


def test_a_battle_with_an_outside_seat_is_saved_every_round(host, tmp_path, saved_ticks):
    with held(host, tmp_path, red="scripted") as battle:
        for _ in range(4):
            post(battle.urls.seats["blue"], "end_round")
        assert sorted(set(saved_ticks)) == [0, 50, 100, 150]


def test_ctrl_c_in_the_middle_of_a_round_saves_every_round_before_it(tmp_path, monkeypatch):
    ticks, play_tick = itertools.count(), Engine._play_tick

    def interrupted(engine, commands):
        if next(ticks) == 170:
            raise KeyboardInterrupt
        play_tick(engine, commands)

    monkeypatch.setattr(Engine, "_play_tick", interrupted)
    with scripts(tmp_path) as file, pytest.raises(KeyboardInterrupt):
        local.LocalBattle(file).play_out()
    assert Engine(read_record(file.path)).tick == 150
