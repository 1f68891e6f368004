import pytest

from support.model_battles import battledrones


@pytest.fixture
def run(provider, tmp_path):
    """Play `fake` against an idle seat, for round 0 and this many more."""

    def run(*flags, blue="fake", red="scripted", rounds=1):
        minutes, seconds = divmod(5 * rounds, 60)
        setup = ["--seed", 1, "--max-time", f"{minutes}:{seconds:02}", "--out", tmp_path / "battles"]
        return battledrones("run", "--blue", blue, "--red", red, *setup, *flags)

    return run
