from random import Random

import pytest

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.errors import BadInput
from arena_core.players.commander import PERSONALITIES
from arena_core.players.specs import read_seat


def played(blue, red="scripted", seed=1, seconds=20):
    engine = Engine(new_record(blue, red, Settings(map="proving-grounds", seed=seed, max_seconds=seconds)))
    engine.play_out()
    return engine.record


@pytest.mark.parametrize(
    ("typed", "name"),
    [("AI:Rush:115%", "ai:rush:115"), ("ai:any:020", "ai:any:20"), ("ai:any", "ai:any:normal")],
)
def test_one_commander_has_one_name(typed, name):
    assert read_seat(typed).player == name


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("ai:rush:19", "20 to 400"),
        ("ai:any:401", "20 to 400"),
        ("ai:rush:112.5", "whole"),
        ("ai:115", "ai:balanced:115"),
        ("ai:rush:herd", "hard"),
    ],
)
def test_a_level_that_is_off_the_scale_is_refused_with_its_mend(typed, mend):
    with pytest.raises(BadInput, match=mend):
        read_seat(typed)


def test_a_percentage_is_normal_at_that_income():
    assert played("ai:rush:100").hashes == played("ai:rush:normal").hashes
    assert played("ai:rush:115", "ai:any:hard", seconds=1).income == {"blue": 115, "red": 130}


def test_any_draws_each_personality_by_seed_and_colour():
    plans = []
    for seed in range(12):
        log = played("ai:any", "ai:any", seed, seconds=10).log
        plans.append({entry.side: entry.notes for entry in log if entry.notes})
    assert len({plan for both in plans for plan in both.values()}) == len(PERSONALITIES)
    assert any(both["blue"] != both["red"] for both in plans)


def test_a_personality_opens_differently_from_seed_to_seed():
    assert len({played("ai:balanced", seed=seed, seconds=1).openers["blue"] for seed in range(8)}) > 1
    assert len({PERSONALITIES["boom"].varied(Random(seed)).tech_at for seed in range(8)}) > 4
