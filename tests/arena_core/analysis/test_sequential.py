from collections import Counter
from statistics import fmean

import pytest

from arena_core.analysis.sequential import decide
from support.chance import verdicts


def test_seven_swept_pairs_decide_and_six_do_not():
    assert decide([1] * 6) is None
    assert decide([1] * 20) == ("a", 7)
    assert decide([0] * 20) == ("b", 7)


def test_pairs_that_always_split_end_as_even():
    assert decide([0.5] * 50) == ("even", 12)


@pytest.mark.parametrize("alike", [0, 1])
def test_equal_players_are_told_apart_at_most_one_time_in_twenty(alike):
    said = Counter(verdict for verdict, _ in verdicts(600, 0.5, 120, alike=alike))
    assert said["a"] + said["b"] <= 30


def test_a_player_at_the_margin_is_missed_at_most_one_time_in_twenty():
    said = Counter(verdict for verdict, _ in verdicts(600, 0.65, 120))
    assert said["even"] + said["b"] <= 30
    assert said["a"] > 540


def test_a_wide_gap_takes_a_fraction_of_a_fixed_series():
    assert fmean(battles for _, battles in verdicts(200, 0.8, 120)) < 35
