from random import Random

import pytest

from arena_core.analysis.skills import Marked, scores_of
from arena_core.contests.drills import EACH
from arena_core.drills import all_drills

TRIALS = 400


def all_or_nothing(rng, mean):
    """The widest spread that scores can have."""
    return 100 * (rng.random() < mean / 100)


def graded(rng, mean):
    """With a standard deviation of 29 in mid-range."""
    return 100 * rng.betavariate(mean / 50, 2 - mean / 50)


def simulated(draw, mean_of, each=EACH, trials=TRIALS):
    rng, drills = Random(1), all_drills().values()
    return [
        scores_of([Marked(d.name, d.skill, draw(rng, mean_of(d))) for d in drills for _ in range(each)])
        for _ in range(trials)
    ]


@pytest.mark.parametrize("each", [1, 2, EACH])
@pytest.mark.parametrize("mean", [10, 50, 85])
@pytest.mark.parametrize("draw", [all_or_nothing, graded])
def test_intervals_cover_the_true_score(draw, mean, each):
    runs = simulated(draw, lambda _: mean, each)
    for scores in ([run.overall for run in runs], [score for run in runs for score in run.skills.values()]):
        assert sum(score.low <= mean <= score.high for score in scores) / len(scores) >= 0.92


def test_the_standard_set_scores_a_player_in_mid_range_to_within_ten_points():
    assert max(run.overall.high - run.overall.score for run in simulated(graded, lambda _: 50)) <= 10


@pytest.mark.parametrize("draw", [all_or_nothing, graded])
def test_a_player_with_even_skills_is_hardly_ever_told_of_a_weakest(draw):
    assert sum(run.weakest is not None for run in simulated(draw, lambda _: 50)) <= TRIALS / 100


def test_a_skill_that_is_far_behind_is_named_and_more_instances_find_a_smaller_gap():
    def named(mean, each):
        runs = simulated(graded, lambda drill: mean if drill.skill == "map" else 80, each, 50)
        assert {run.weakest for run in runs} <= {"map", None}
        return sum(run.weakest == "map" for run in runs)

    assert named(10, EACH) >= 45
    assert named(55, EACH) < 25 and named(55, 40) >= 45


def test_one_skill_alone_is_not_the_weakest():
    assert scores_of([Marked("maze", "map", 0)] * 50).weakest is None


def test_a_few_equal_scores_prove_little():
    overall = scores_of([Marked("maze", "map", 100)] * 3).overall
    assert (overall.score, overall.high, overall.low < 70) == (100, 100, True)


def test_each_drill_weighs_the_same_however_many_of_it_were_played():
    scores = scores_of([Marked("maze", "map", 100)] * 9 + [Marked("long-shots", "map", 0)])
    assert (scores.overall.score, scores.overall.instances) == (50, 10)


def test_nothing_played_has_no_score():
    assert scores_of([]) is None
