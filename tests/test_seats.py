"""What a seat does, whether it is called in process, over HTTP or over MCP."""

import json
from contextlib import ExitStack

import pytest

from arena_core import BadInput
from arena_core.prompts.tools import TOOLS
from arena_core.records.replay import check
from support.doors import DOORS, InProcess

MAKE = [{"produce": "stinger"}]


@pytest.fixture(params=DOORS, ids=lambda door: door.__name__)
def sit(request, tmp_path):
    with ExitStack() as stack:
        yield lambda red="scripted": stack.enter_context(request.param(tmp_path, red))


def orders_by_round(door):
    return {entry.round: entry.orders for entry in door.record().log if entry.side == "blue"}


def test_the_same_calls_get_the_same_answers_and_give_the_same_hashes(tmp_path):
    def play(kind):
        with kind(tmp_path, "ai:rush:normal") as door:
            said = [door.say("briefing"), door.say("observe"), door.say("look", x=10, y=45, r=3)]
            said.append(door.say("end_round", orders=[{"opener": "blitz"}], notes="Rush. é", radio="Hi"))
            said.append(door.say("orders", orders=[*MAKE, {"build": "castle"}]))
            said.append(door.say("wait", rounds=2, orders=[{"attack_move": ["army"], "to": [40, 12]}]))
            seen = door.say("observe", format="json")
            said.append(seen if kind is InProcess else json.loads(seen))
            while door.turn()[1]:
                said.append(door.say("end_round", orders=MAKE))
            record = door.record()
        assert (record.end.tick, check(record)) == (300, None)
        return said, record.hashes, record.log

    first, *others = map(play, DOORS)
    assert others == [first, first]
    assert "1. ok opener blitz" in first[0][3]
    assert [line.split()[1] for line in first[0][4].splitlines()[1:]] == ["ok", "refused:"]


def test_a_round_is_played_only_when_both_seats_have_ended_it(sit):
    door = sit("seat")
    assert door.say("end_round").startswith("Your round has ended")
    assert door.turn() == (0, False)
    door.end_red()
    assert door.say("observe").startswith("ROUND 1/6  T 0:00  ")


def test_a_call_for_a_past_round_changes_nothing_and_one_for_a_later_round_is_refused(sit):
    door = sit()
    door.say("end_round")
    assert door.say("end_round", orders=MAKE, round=1).startswith("ROUND 2/6  T 0:05  ")
    assert "dropped" in door.say("orders", orders=MAKE, round=1)
    again = door.say("end_round", orders=MAKE, round=1)
    assert ("dropped" in again, "ROUND 2/" in again, door.turn()) == (True, True, (2, True))
    with pytest.raises(BadInput, match="Round 3 has not begun"):
        door.say("end_round", round=3)
    door.say("end_round")
    assert orders_by_round(door) == {0: [], 1: MAKE, 2: []}


def test_a_call_that_is_repeated_while_the_round_is_ended_changes_nothing(sit):
    door = sit("seat")
    door.say("end_round", orders=[{"opener": "blitz"}])
    for tool, more in [("end_round", {}), ("wait", {"rounds": 3}), ("orders", {})]:
        assert "dropped" in door.say(tool, orders=[{"opener": "industry"}], **more)
    door.end_red()
    assert (door.turn(), orders_by_round(door)) == ((1, True), {0: [{"opener": "blitz"}]})


def test_only_where_an_answer_can_be_lost_is_an_unseen_round_shown_instead_of_ended(sit):
    door = sit("seat")
    door.say("end_round")
    door.end_red()
    said = door.say("end_round", orders=MAKE)
    over_a_network = not isinstance(door, InProcess)
    assert ("you had not seen this round" in said, door.turn()) == (over_a_network, (1, over_a_network))


def test_a_waiting_side_learns_nothing_until_its_turn(sit):
    door = sit("seat")
    door.say("wait", rounds=3)
    for _ in range(2):
        door.end_red()
    assert (door.say("observe").startswith("ROUND 0/"), door.turn()) == (True, (2, False))
    door.end_red()
    assert door.say("observe").startswith("ROUND 3/")


def test_bad_arguments_get_a_sentence_and_leave_the_round_open(sit):
    door = sit()
    for tool, arguments, says in [
        ("look", {"x": 1, "y": 1, "r": 21}, "less than or equal to 20"),
        ("look", {"x": 99, "y": 1}, "off the map"),
        ("observe", {"format": "xml"}, "'text' or 'json'"),
        ("wait", {"rounds": 0}, "rounds: Input should be greater"),
        ("end_round", {"orders": MAKE * 101}, "100 orders at most"),
    ]:
        with pytest.raises(BadInput, match=says):
            door.say(tool, **arguments)
    assert door.turn() == (0, True)


@pytest.mark.parametrize("rounds", [0, 1])
def test_once_it_is_over_every_tool_says_who_won(sit, rounds):
    door = sit()
    for _ in range(rounds):
        door.say("end_round")
    door.say("end_round", orders=[{"resign": True}])
    needs = {"look": {"x": 1, "y": 1}, "orders": {"orders": []}, "wait": {"rounds": 2}}
    for tool in TOOLS:
        assert "red won (by resignation). You lost." in door.say(tool, **needs.get(tool, {}))
    assert check(door.record()) is None
