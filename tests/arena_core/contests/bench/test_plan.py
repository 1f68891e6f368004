from math import exp, log
from random import Random

import pytest

from arena_core.analysis.par import Mark, par_of
from arena_core.battle.engine import Engine
from arena_core.chance.model import win_chance
from arena_core.contests.bench.plan import bench_plan, commander, is_whole, mark_of, next_incomes
from arena_core.players.commander import PERSONALITIES
from arena_core.players.specs import read_seat
from arena_core.records.replay import check
from arena_core.records.summary import Summary
from support.benches import STOP, shorten
from support.rounds import play_until


def made_up_bench(par, rng, battles=12):
    marks = []
    while len(marks) < battles:
        for income in next_incomes(marks):
            lead = 12 * log(par / income) + rng.gauss(0, 1.8)
            won = rng.random() < 1 / (1 + exp(-13 * log(par / income)))
            marks.append(Mark(income, 1 / (1 + exp(-lead)), float(won)))
    return marks


@pytest.mark.parametrize("par", [30, 75, 150])
def test_the_second_wave_is_set_near_the_estimate(par):
    incomes = [mark.income for mark in made_up_bench(par, Random(1))]
    assert len(incomes) == 12
    assert min(incomes[:4]) < 30 and max(incomes[:4]) > 150
    assert par / 1.4 < sorted(incomes[4:])[4] < par * 1.4


def test_a_player_that_won_the_whole_first_wave_is_not_sent_only_to_the_top_of_the_scale():
    incomes = next_incomes([Mark(income, None, 1.0) for income in next_incomes([])])
    assert min(incomes) > 160
    assert sum(income < 300 for income in incomes) > len(incomes) / 2 and incomes.count(400) <= 1


@pytest.mark.slow
def test_the_interval_holds_the_par_of_made_up_players_nine_times_in_ten():
    rng = Random(1)
    pars = [exp(rng.uniform(log(25), log(300))) for _ in range(100)]
    found = [par_of(made_up_bench(par, rng)) for par in pars]
    assert sum(one.low <= par <= one.high for one, par in zip(found, pars, strict=True)) >= 90


def test_every_personality_is_met_in_turn_and_in_a_whole_battle():
    met = {number: commander(number, 100).split(":")[1] for number in range(1, 37)}
    assert [met[number] for number in range(1, 7)] == list(PERSONALITIES)
    assert sorted(name for number, name in met.items() if is_whole(number)) == sorted(PERSONALITIES)


def test_players_meet_the_same_maps_unless_the_seed_is_another():
    def terrain(plan, player, number):
        return plan.record(read_seat(player), read_seat("ai:rush:50"), number).terrain

    usual = terrain(bench_plan(), "scripted", 1)
    assert terrain(bench_plan(), "ai:boom", 1) == usual
    assert usual not in (terrain(bench_plan(), "scripted", 2), terrain(bench_plan(7), "scripted", 1))


def engine_of(monkeypatch, number, blue="scripted"):
    shorten(monkeypatch)
    return Engine(bench_plan().record(read_seat(blue), read_seat("ai:rush:50"), number))


def test_a_hopeless_battle_is_stopped_with_no_result(monkeypatch):
    engine = engine_of(monkeypatch, 1)
    engine.play_out()
    record = engine.record
    assert (record.tick, record.end.reason, record.end.winner) == (STOP, "stopped", None)
    assert mark_of(record) == Mark(50, pytest.approx(win_chance(engine.world), abs=1e-6), None, True)
    assert Summary.of(record).result is None
    assert check(record) is None


def test_the_sixth_battle_is_played_on_when_it_is_hopeless(monkeypatch):
    engine = engine_of(monkeypatch, 6)
    play_until(engine, STOP)
    chance = win_chance(engine.world)
    engine.play_round()
    assert not engine.over
    engine.forfeit("blue")
    engine.play_round()
    assert mark_of(engine.record) == Mark(50, pytest.approx(chance, abs=1e-6), 0, True)


def test_a_player_reads_nothing_of_the_stop(monkeypatch):
    benched = engine_of(monkeypatch, 1, "seat")
    ordinary = Engine(benched.record.model_copy(deep=True, update={"bench": None}))
    for tool in "briefing", "observe":
        assert benched.seats["blue"].call(tool, {}) == ordinary.seats["blue"].call(tool, {})
    assert benched.seats["blue"].status() == ordinary.seats["blue"].status()
