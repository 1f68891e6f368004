from math import exp, log
from random import Random

import pytest

from arena_core.analysis.par import Mark, par_of

INCOMES = (50, 90, 28, 160, 71, 63, 80, 56, 90, 71, 63, 80)


def marks_of(par, incomes=INCOMES, rng=None):
    """Of a made-up player, whose lead is noisy if there is an `rng`."""
    leads = (12 * log(par / income) + (rng.gauss(0, 1.8) if rng else 0) for income in incomes)
    return [Mark(income, 1 / (1 + exp(-lead))) for income, lead in zip(incomes, leads, strict=True)]


def played_out(points):
    """Two battles that the player of par 70 led at the stop, and how they ended."""
    return [mark._replace(points=points) for mark in marks_of(70, (56, 56))]


@pytest.mark.parametrize("par", [55, 70, 85])
def test_par_is_the_income_at_which_the_player_is_level(par):
    found = par_of(marks_of(par))
    assert found.par == pytest.approx(par, rel=0.02)
    assert found.low < par < found.high
    assert (found.beyond, found.belied) == (None, False)


def test_the_order_of_the_battles_does_not_matter():
    marks = marks_of(70, rng=Random(1)) + played_out(1)
    assert par_of(marks) == par_of(marks[::-1])


def test_more_battles_narrow_the_interval():
    few, many = (par_of((marks_of(70, rng=Random(1)) + played_out(1)) * times) for times in (1, 4))
    assert many.high - many.low < 0.8 * (few.high - few.low)


def test_one_fluke_hardly_moves_it():
    assert par_of([*marks_of(70), Mark(400, 1.0)]).par == pytest.approx(70, rel=0.02)


@pytest.mark.parametrize(("income", "points", "beyond"), [(20, 0.0, "below"), (400, 1.0, "above")])
def test_a_player_off_the_scale_is_reported_as_that(income, points, beyond):
    found = par_of([Mark(income, points)] * 8)
    assert (found.beyond, found.par) == (beyond, income)


@pytest.mark.parametrize("points", [0.0, 0.5])
def test_leads_that_do_not_become_wins_lower_par_and_widen_the_interval(points):
    kept, belied = (par_of(marks_of(70) + played_out(ending)) for ending in (1.0, points))
    assert (kept.belied, belied.belied) == (False, True)
    assert belied.par < kept.par
    assert belied.high - belied.low > 1.5 * (kept.high - kept.low)


def test_wins_before_the_stop_show_that_a_player_can_finish():
    led, won = (par_of(marks_of(70) + [Mark(28, 1.0, ended=ended)] * 2) for ended in (False, True))
    assert won.low > 1.2 * led.low


def test_the_chance_of_being_the_stronger_follows_the_gap():
    weak, near, strong = (par_of(marks_of(par) + played_out(1)) for par in (60, 63, 90))
    assert weak.chance_above(weak) == pytest.approx(0.5)
    assert 0.5 < near.chance_above(weak) < 0.9 < strong.chance_above(weak)
    assert near.chance_above(weak) + weak.chance_above(near) == pytest.approx(1)


def test_two_players_below_the_scale_cannot_be_told_apart():
    one, other = (par_of([Mark(20, 0.0)] * battles) for battles in (6, 12))
    assert one.chance_above(other) == pytest.approx(0.5, abs=0.02)
