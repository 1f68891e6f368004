import time

from arena_core.records.store import read_record
from support.serving import eventually, held, post, status


def test_the_clock_waits_for_a_first_call_then_closes_rounds_ready_or_not(host, tmp_path):
    with held(host, tmp_path, clock=0.01) as battle:
        time.sleep(0.1)
        assert battle.state.round == 0
        status(battle.urls.seats["blue"])
        battle.finished.result(60)
    record = read_record(battle.path)
    assert (record.end.tick, record.clock) == (300, 0.01)


def test_a_driven_model_does_not_start_the_clock_on_an_outside_player(host, tmp_path):
    with held(host, tmp_path, blue="some-model", clock=0.01) as battle:
        status(battle.urls.seats["blue"])
        time.sleep(0.1)
        assert battle.state.round == 0


def test_a_round_closes_before_its_time_when_everyone_is_ready(host, tmp_path):
    with held(host, tmp_path, red="scripted", clock=3600) as battle:
        assert "ROUND 1/" in post(battle.urls.seats["blue"], "end_round").text


def test_late_orders_apply_once_in_the_round_in_which_they_arrive(host, tmp_path):
    with held(host, tmp_path, clock=0.2, max_seconds=1200) as battle:
        blue = battle.urls.seats["blue"]
        seen = int(post(blue, "end_round").headers["Battle-Round"])
        eventually(lambda: battle.state.round > seen)
        for _ in range(2):
            post(blue, "end_round", round=seen, orders=[{"build": "refinery"}])
    ordered = [entry for entry in read_record(battle.path).log if entry.orders]
    assert [(entry.round > seen, len(entry.orders)) for entry in ordered] == [(True, 1)]


def test_late_orders_that_name_no_round_apply_too(host, tmp_path):
    with held(host, tmp_path, clock=0.2, max_seconds=1200) as battle:
        blue = battle.urls.seats["blue"]
        seen = int(post(blue, "end_round").headers["Battle-Round"])
        eventually(lambda: battle.state.round > seen)
        post(blue, "end_round", orders=[{"build": "refinery"}])
    assert [entry.round > seen for entry in read_record(battle.path).log if entry.orders] == [True]


def test_players_are_told_how_long_they_have(host, tmp_path):
    with held(host, tmp_path, clock=3456) as battle:
        for tool in ("briefing", "observe"):
            assert "3456" in post(battle.urls.seats["blue"], tool).text
