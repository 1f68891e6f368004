"""Runs the examples on the pages about Python, each page as one script."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def printed_by(page, folder):
    """A block that starts with a comment such as `# agent.py` is saved as that file."""
    script = []
    for block in re.findall(r"(?ms)^```python\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8")):
        if named := re.match(r"# (\w+\.py)\n", block):
            (folder / named[1]).write_text(block)
        else:
            script.append(block)
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(script)], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_python_page_runs_and_its_search_ends_better_than_it_began(tmp_path):
    began, ended = map(int, re.findall(r"with (\d+) stingers", printed_by("python.md", tmp_path)))
    assert ended > began


def test_the_harnesses_page_runs(tmp_path):
    assert "{'blue': 1.0, 'red': -1.0} []" in printed_by("harnesses.md", tmp_path)
