import sys

import pytest

from arena_core.text import shell_line


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("--max-cost", "--max-cost", "--max-cost"),
        (r"battles\a.json", r"'battles\a.json'", r"battles\a.json"),
        ("", "''", '""'),
        ("dask[distributed]>=2025.1", "'dask[distributed]>=2025.1'", '"dask[distributed]>=2025.1"'),
        ("R&D", "'R&D'", '"R&D"'),
        ("C:\\My battles\\", "'C:\\My battles\\'", '"C:\\My battles\\\\"'),
        ('BattleDrones("url")', "'BattleDrones(\"url\")'", '"BattleDrones(""url"")"'),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, word, posix, windows):
    for platform, quoted in ("linux", posix), ("win32", windows):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            line = shell_line(["llm", word])
        assert line == f"llm {quoted}"
