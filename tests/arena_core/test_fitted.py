import pytest

from arena_core.contests.bench.baselines import baselines
from arena_core.contests.fitting.basis import chance_digest, current_basis
from arena_core.fitted import FOLDER, fitted


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_what_was_fitted_rests_on_todays_rules_and_commanders(name):
    assert fitted(name)["basis"] == current_basis(), "The game has changed since the fit; run `arena refit`."


def test_any_baselines_were_scored_by_todays_win_chance():
    scored_by = fitted("baselines")["chance"] if baselines() else chance_digest()
    assert scored_by == chance_digest(), "The win chance has been fitted again; run `arena refit baselines`."
