"""What every drill must pass. A new module is picked up by being there."""

import re

import pytest

from arena_core import Battle, standard_drills
from arena_core.drills import all_drills, dealt
from arena_core.drills.kit.deal import deal
from arena_core.fitted import fitted
from arena_core.records.replay import check
from arena_core.records.store import read_record
from support.drills import play_on, played, solution

every_drill = pytest.mark.parametrize("name", all_drills())


def instance(record):
    return record.drill, record.terrain, record.rules, record.seats


@pytest.mark.slow
@every_drill
def test_a_search_finds_the_instance_that_is_stored(name):
    searched = deal(all_drills()[name], 1)
    assert instance(searched) == instance(dealt(name, 1)), "The drill has changed; run `arena refit drills`."


@pytest.mark.slow
@every_drill
def test_another_seed_deals_another_position_and_another_answer(name):
    first, second = dealt(name, 1), dealt(name, 2)
    assert first.drill.position != second.drill.position
    assert first.seats["blue"].source != second.seats["blue"].source


@every_drill
def test_doing_nothing_scores_0_and_lasts_two_to_eight_rounds(name):
    battle = played(name, {})
    assert (battle.score, battle.winner, battle.reason) == (0, None, "drill")
    assert 2 <= battle.round == all_drills()[name].rounds <= 8


@every_drill
def test_the_references_orders_score_100_from_an_ordinary_seat_and_replay(name, tmp_path):
    record = read_record(played(name, solution(name)).save(tmp_path))
    assert (record.score, record.drill.points) == (100, record.drill.reference)
    assert record.drill.reference - record.drill.idle >= all_drills()[name].margin
    assert [result.message for entry in record.log for result in entry.results if not result.ok] == []
    assert check(record) is None


@every_drill
def test_a_drill_that_was_stopped_goes_on_to_the_same_ending(name, tmp_path):
    plan, unbroken = solution(name), Battle(drill=name, seed=1)
    unbroken.seat("blue").end_round(plan.get(1, []), notes="So far.")
    resumed = Battle.load(unbroken.save(tmp_path))
    assert resumed.seat("blue").observe() == unbroken.seat("blue").observe()
    ending = play_on(unbroken, plan)
    assert (play_on(resumed, plan), resumed.score) == (ending, 100)
    assert Battle.load(resumed.save(tmp_path)).seat("blue").observe() == ending


@every_drill
def test_the_parts_in_an_ending_add_up_to_its_points(name):
    score, parts, *_ = play_on(Battle(drill=name, seed=1), solution(name)).splitlines()
    points = dealt(name, 1).drill.reference
    assert f"100 of 100, with {points} points" in score
    assert sum(map(int, re.findall(r"(-?\d+) for ", parts))) == points


@every_drill
def test_each_observation_states_the_goal(name):
    blue, goal = Battle(drill=name, seed=1).seat("blue"), dealt(name, 1).drill.goal
    assert blue.observe("json")["drill"]["goal"] == goal
    assert f"\nGOAL {goal}\n" in blue.end_round()


def test_drills_share_one_prompt_except_for_figures_that_are_changed():
    prompts = {name: Battle(drill=name, seed=1).seat("blue").prompt() for name in all_drills()}
    assert len({prompts[name].system for name, drill in all_drills().items() if drill.skill != "rules"}) == 1
    assert len({repr(prompt.tools) for prompt in prompts.values()}) == 1
    assert len({prompt.system.partition("\nUNITS\n")[0] for prompt in prompts.values()}) == 1


def test_the_search_is_stored_for_the_whole_standard_set():
    places = {f"{one['drill']} {one['seed']}" for one in standard_drills()}
    assert set(fitted("drills")["solutions"]) == places


def test_the_standard_set_has_every_drill_and_six_skills_in_250_turns():
    instances = standard_drills()
    assert {one["drill"] for one in instances} == set(all_drills())
    assert len(all_drills()) >= 12
    assert len({one["skill"] for one in instances}) >= 6
    assert sum(all_drills()[one["drill"]].rounds for one in instances) <= 250
