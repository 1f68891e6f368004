import pytest

from arena_core import BadInput, Battle
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.chance.model import chance_at, why_uncalibrated, win_chance
from arena_core.chance.strength import Strength, strengths
from arena_core.fitted import fitted
from arena_core.records.replay import Replay
from arena_core.sim.hashing import digest
from support.stories import overrun


def chances(record, mirror=False):
    return [
        win_chance(world) for world in Replay(record, mirror).ticks() if world.tick % 50 == 0 or world.reason
    ]


def test_swapping_colours_gives_exactly_one_minus_the_chance():
    straight, swapped = chances(overrun()), chances(overrun(), mirror=True)
    assert len(set(straight)) > 10
    assert swapped == [1 - chance for chance in straight]
    assert straight == [1 - chance for chance in swapped]


def test_the_chance_climbs_as_a_side_is_overrun_and_ends_at_the_result():
    *playing, last = chances(overrun())
    assert 0.2 < playing[0] < 0.8
    assert playing[-1] > 0.9
    assert last == 1


def test_reading_the_chance_leaves_the_world_as_it_was():
    world = next(world for world in Replay(overrun()).ticks() if world.tick == 600)
    before = [digest(side) for side in world.sides]
    win_chance(world)
    assert [digest(side) for side in world.sides] == before


@pytest.mark.parametrize("tick", [0, 1000, 4000, 11_500])
def test_having_more_of_anything_never_counts_against_a_side(tick):
    even = strengths(next(Replay(overrun()).ticks()))[0]
    for name in Strength._fields:
        better = even._replace(**{name: getattr(even, name) + 100})
        assert chance_at(tick, 12_000, better, even, fitted("chance")["weights"]) >= 0.5


def test_a_lead_fades_into_a_draw_as_time_runs_out():
    sides = strengths(next(world for world in Replay(overrun()).ticks() if world.tick == 600))
    leads = [
        abs(chance_at(tick, 12_000, *sides, fitted("chance")["weights"]) - 0.5) for tick in (11_000, 11_990)
    ]
    assert leads[1] < leads[0] / 10


@pytest.mark.parametrize(
    ("settings", "cause"),
    [(Settings(mutators=("clear-skies",)), "mutators"), (Settings(max_seconds=180), "not 3:00")],
)
def test_it_says_when_it_is_uncalibrated(settings, cause):
    assert cause in why_uncalibrated(new_record("seat", "seat", settings))
    assert why_uncalibrated(new_record("seat", "seat", Settings(map="random", round_seconds=10))) is None


def test_a_battle_gives_each_colours_chance():
    battle = Battle(blue="seat", red="ai:boom", seed=1)
    assert battle.win_chance("blue") == battle.win_chance("red") == 0.5
    while battle.tick < 900:
        battle.seat("blue").end_round()
    assert battle.win_chance("Red") == 1 - battle.win_chance("blue") > 0.7
    assert battle.calibrated
    assert not Battle(mutators="clear-skies").calibrated
    with pytest.raises(BadInput, match="green"):
        battle.win_chance("green")
