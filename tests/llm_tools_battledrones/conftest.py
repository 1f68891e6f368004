import pytest

from support.provider import Provider


@pytest.fixture
def provider(tmp_path, monkeypatch):
    with Provider() as provider:
        for name, value in provider.install(tmp_path / "llm").items():
            monkeypatch.setenv(name, value)
        yield provider
