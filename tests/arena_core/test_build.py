import sys

from arena_core import build


def test_the_hint_for_an_extra_suits_the_way_that_the_user_installed(monkeypatch):
    monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")
    assert build.install_command("cluster") == "uv pip install 'dask[distributed]>=2025.1'"
    monkeypatch.delenv("UV_RUN_RECURSION_DEPTH")
    assert build.install_command("bots") == "llm install 'pydantic-monty>=1.7'"
    monkeypatch.setattr(build, "find_spec", lambda name: None)
    assert build.install_command("video") == f"{sys.executable} -m pip install 'playwright>=1.50'"
