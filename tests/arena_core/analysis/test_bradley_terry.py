import random

import pytest

from arena_core.analysis import bradley_terry
from arena_core.analysis.bradley_terry import ELO, PULL, Pair, fit_ratings
from support.chance import expected, sparse_meetings

PLAYERS = 40
SHAPES = {
    "random": sparse_meetings(random.Random(1), PLAYERS, 100),
    "gauntlet": [(0, other) for other in range(1, PLAYERS)],
    "chain": [(player, player + 1) for player in range(PLAYERS - 1)],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_player_is_expected_to_score_what_it_scored_whoever_met_whom(monkeypatch, shape):
    monkeypatch.setattr(bradley_terry, "DOUBT", 0)
    monkeypatch.setattr(bradley_terry, "RESAMPLES", 20)
    rng = random.Random(1)
    pairs = [Pair(first, second, rng.choice([0, 1, 2]), 2) for first, second in SHAPES[shape]]
    elo = [fit.rating for fit in fit_ratings(pairs, PLAYERS)]
    surplus = [-PULL * rating / ELO for rating in elo]
    for first, second, points, battles in pairs:
        luck = points - battles * expected(elo[first] - elo[second])
        surplus[first] += luck
        surplus[second] -= luck
    assert surplus == pytest.approx([0] * PLAYERS, abs=1e-6)


def test_progress_rises_to_the_whole():
    shares = []
    fit_ratings([Pair(*meeting, 1, 2) for meeting in SHAPES["random"]], PLAYERS, progress=shares.append)
    assert (len(shares) > 1, shares, shares[-1]) == (True, sorted(shares), 1)
