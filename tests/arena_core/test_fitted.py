import pytest

from arena_core.contests.fitting.basis import current_basis
from arena_core.fitted import FOLDER, fitted


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_what_was_fitted_rests_on_todays_rules_and_commanders(name):
    assert fitted(name)["basis"] == current_basis(), "The game has changed since the fit; run `arena refit`."
