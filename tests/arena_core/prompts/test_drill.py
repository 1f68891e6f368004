import re

import pytest

from arena_core import Battle
from arena_core.battle.engine import Engine
from arena_core.drills import all_drills, drill_record
from arena_core.players.specs import read_seat
from support.drills import play_on, solution

FOGGED = [name for name, drill in all_drills().items() if drill.fog]


def test_an_ending_tells_of_the_last_rounds_fight():
    ending = play_on(Battle(drill="first-shots", seed=1), solution("first-shots"))
    assert re.search(r"^POINTS \d+ for ", ending, re.MULTILINE)
    assert "\nUNITS\n" in ending
    assert ending.endswith("\nMake no more calls.")


def test_an_ending_has_the_news_of_the_rounds_that_were_waited_out():
    blue = Battle(drill="first-shots", seed=1).seat("blue")
    said = blue.wait(8, solution("first-shots")[1])
    while "The drill is over" not in said:
        said += blue.wait(8)
    assert "\n  killed " in said


def test_an_ending_says_that_a_last_order_was_refused():
    ending = play_on(Battle(drill="maze", seed=1), {all_drills()["maze"].rounds: [{"sell": "#1"}]})
    assert "LAST ORDERS\n  1. refused: This drill takes only these orders" in ending


def test_an_ending_names_the_uplinks_that_were_missed():
    ending = play_on(Battle(drill="maze", seed=1), {})
    reached, total, missed = re.search(r"for (\d+) of (\d+) Uplinks \(no unit at (.*)\)", ending).groups()
    assert len(missed.split()) == int(total) - int(reached) > 0


@pytest.mark.parametrize("name", FOGGED)
def test_an_ending_does_not_lift_the_fog(name):
    engine = Engine(drill_record(name, 1, read_seat("seat")))
    engine.play_out()
    seat = engine.seats["blue"]
    listed = seat.observation().partition("\nENEMY SEEN")[2].partition("\nENEMY BUILDINGS")[0]
    assert listed.count("#") == len(seat.view().enemies) < len(engine.world.sides[1].units)


def test_giving_up_scores_0_whatever_was_earned():
    battle = Battle(drill="first-shots", seed=1)
    ending = play_on(battle, {1: solution("first-shots")[1], 2: [{"resign": True}]})
    assert (battle.score, "having given up" in ending, "POINTS" in ending) == (0, True, False)
