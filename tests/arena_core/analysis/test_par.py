from math import exp, log

import pytest

from arena_core.analysis.par import Mark, par_of

INCOMES = (50, 90, 28, 160, 71, 63, 80, 56, 90, 71, 63, 80)


def marks_of(par, level=None, incomes=INCOMES):
    """Of a made-up player that wins below its par, and leads below its level."""
    chances = (1 / (1 + exp(-12 * log((level or par) / income))) for income in incomes)
    return [
        Mark(income, chance, float(income < par)) for income, chance in zip(incomes, chances, strict=True)
    ]


def stopped(marks):
    return [mark if mark.points else mark._replace(points=None, hopeless=True) for mark in marks]


@pytest.mark.parametrize(("last_win", "par", "first_loss"), [(56, 59, 63), (63, 67, 71), (80, 85, 90)])
def test_par_is_the_income_at_which_wins_give_way_to_losses(last_win, par, first_loss):
    found = par_of(marks_of(par))
    assert last_win < found.par < first_loss
    assert found.low < par < found.high
    assert (found.beyond, found.belied, found.stalls) == (None, False, False)


@pytest.mark.parametrize("level", [45, 56, 80, 100])
def test_results_count_for_more_than_early_leads(level):
    assert 63 < par_of(marks_of(67, level)).par < 71


def test_the_order_of_the_battles_does_not_matter():
    marks = marks_of(67, 75)
    assert par_of(marks) == par_of(marks[::-1])


def test_more_battles_narrow_the_interval():
    few, many = (par_of(marks_of(67) * times) for times in (1, 4))
    assert many.high - many.low < 0.6 * (few.high - few.low)


def test_one_fluke_hardly_moves_it():
    assert par_of([*marks_of(67), Mark(400, None, 1.0)]).par == pytest.approx(67, rel=0.02)


@pytest.mark.parametrize(("income", "points", "beyond"), [(20, 0.0, "below"), (400, 1.0, "above")])
def test_a_player_off_the_scale_is_reported_as_that(income, points, beyond):
    found = par_of([Mark(income, None, points)] * 8)
    assert (found.beyond, found.par, found.stalls) == (beyond, income, False)


def test_a_stopped_battle_counts_as_a_loss():
    assert par_of(stopped(marks_of(67))) == par_of(marks_of(67))


@pytest.mark.parametrize("points", [1.0, 0.5])
def test_a_comeback_from_a_hopeless_battle_raises_par_and_widens_the_interval(points):
    kept, belied = (par_of([*stopped(marks_of(67)), Mark(80, 0.1, end, True)]) for end in (0.0, points))
    assert (kept.belied, belied.belied) == (False, True)
    assert belied.par > kept.par
    assert belied.high - belied.low > 1.5 * (kept.high - kept.low)


def test_one_comeback_among_many_belies_nothing():
    assert not par_of([*[Mark(56, 0.1, 0.0, True)] * 5, Mark(56, 0.1, 1.0, True)]).belied


def test_a_player_that_only_draws_has_any_par_that_it_can_hold():
    found = par_of([mark._replace(points=mark.points / 2) for mark in marks_of(67)])
    assert found.stalls
    assert found.low < 22 and 60 < found.high < 75
    assert found.par == pytest.approx((20 * 67) ** 0.5, rel=0.1)


def test_a_player_that_wins_only_easy_battles_has_its_par_amid_its_draws():
    incomes = (28, 36, 50, 63, 80, 90, 112, 160)
    found = par_of([Mark(income, 0.5, ((income < 45) + (income < 100)) / 2) for income in incomes])
    assert not found.stalls
    assert 56 < found.par < 80


def test_the_chance_of_being_the_stronger_follows_the_gap():
    weak, near, strong = (par_of(marks_of(par)) for par in (59, 64, 85))
    assert weak.chance_above(weak) == pytest.approx(0.5)
    assert 0.5 < near.chance_above(weak) < 0.95 < strong.chance_above(weak)
    assert near.chance_above(weak) + weak.chance_above(near) == pytest.approx(1)


def test_two_players_below_the_scale_cannot_be_told_apart():
    one, other = (par_of([Mark(20, None, 0.0)] * battles) for battles in (6, 12))
    assert one.chance_above(other) == pytest.approx(0.5, abs=0.02)
