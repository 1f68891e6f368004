import json

import pytest

from arena_core.records.store import read_record
from support.serving import eventually, http, post


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def test_state_shows_both_sides_and_who_is_awaited(battle):
    post(battle.urls.seats["blue"], "end_round", wait=False)
    state = http.get(f"{battle.urls.control}/state").json()
    assert (state["round"], state["over"], state["record"]) == (0, False, str(battle.path))
    assert state["sides"]["blue"]["thinking"] is None
    assert state["sides"]["red"]["thinking"] >= 0
    assert state["sides"]["red"]["hq"] == 100


def test_a_seats_model_settings_and_format_can_be_set(battle):
    post(battle.urls.control, "red/seat", player="sol", settings={"effort": "high"}, format="json")
    seat = post(battle.urls.control, "record").json()["seats"]["red"]
    assert (seat["player"], seat["settings"]) == ("sol", {"effort": "high"})
    assert json.loads(post(battle.urls.seats["red"], "sync").json()["observation"])["round"] == 0


def test_spending_reaches_the_disk_while_the_round_is_still_open(battle):
    post(battle.urls.control, "blue/spend", round=0, input=700, output=30, cost=0.25)
    assert battle.state.sides["blue"].usage.cost == 0.25
    eventually(lambda: read_record(battle.path).usage["blue"].input == 700)


def test_a_fault_is_counted_and_a_forfeit_loses(battle):
    blue, red = battle.urls.seats.values()
    post(battle.urls.control, "blue/fault", **{"class": "no_tool_call"})
    post(battle.urls.control, "blue/forfeit")
    post(red, "end_round")
    battle.finished.result(60)
    record = read_record(battle.path)
    assert (record.end.winner, record.end.reason) == ("red", "forfeit")
    assert [entry.faults for entry in record.log if entry.side == "blue"] == [["no_tool_call"]]
    assert post(blue, "sync").json()["over"]


@pytest.mark.parametrize(
    ("route", "arguments", "code"),
    [
        ("blue/spend", {"round": 0, "input": -1}, 400),
        ("blue/spend", {"round": 9}, 400),
        ("blue/spend", {"round": 0, "inptu": 1}, 400),
        ("blue/seat", {"settings": {"note": "\ud800"}}, 400),
        *(("blue/seat", {"settings": nested(depth)}, 400) for depth in (199, 230, 300)),
        ("blue/seat", {"versions": {"llm": "\ud800"}}, 400),
        ("blue/fault", {"class": "<b>"}, 400),
        ("green/forfeit", {}, 404),
        ("blue/surrender", {}, 404),
        ("stat", {}, 404),
    ],
)
def test_a_bad_report_changes_nothing(battle, route, arguments, code):
    before = post(battle.urls.control, "record").text
    assert post(battle.urls.control, route, **arguments).status_code == code
    assert post(battle.urls.control, "record").text == before


@pytest.mark.parametrize("spend", [{"input": 10**15}, {"seconds": 1e308}])
def test_a_spend_is_refused_if_a_record_could_not_hold_the_sum(battle, spend):
    answers = [post(battle.urls.control, "blue/spend", round=0, **spend) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 400]
    assert post(battle.urls.control, "record").json()["usage"]["blue"]["responses"] == 1
