import pytest

from arena_core.analysis.score import Score, score_of
from support.chance import score_coverage


def test_wins_draws_and_losses_are_counted_over_pairs_and_lone_battles():
    score = score_of([[1, 1], [1, 0.5], [0]])
    assert (score.wins, score.draws, score.losses, score.score) == (3, 1, 1, 0.7)


def test_three_won_pairs_give_jeffreys_interval_rather_than_certainty():
    score = score_of([[1, 1]] * 3)
    assert (score.low, score.score, score.high) == (pytest.approx(0.464, abs=0.02), 1, 1)


def test_no_battles_say_nothing():
    assert score_of([]) == Score(0, 0, 0, 0.5, 0, 1)


@pytest.mark.parametrize("pairs", [3, 18])
def test_intervals_hold_the_true_score_about_95_times_in_100(pairs):
    assert 0.92 <= score_coverage(400, pairs, alike=0.5, draws=0.1) <= 0.98
