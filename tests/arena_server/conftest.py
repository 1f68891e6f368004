import pytest

from arena_server.http.host import Host
from support.serving import held


@pytest.fixture(scope="module")
def host():
    with Host() as host:
        yield host


@pytest.fixture
def battle(host, tmp_path):
    """Thirty seconds of Riverlands between two outside players."""
    with held(host, tmp_path) as battle:
        yield battle
