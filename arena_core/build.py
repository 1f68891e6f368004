"""Which build this is, and how it was installed."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from shutil import which

from arena_core.text import shell_line

_DISTRIBUTION = "battledrones-arena"


@cache
def version() -> str:
    return distribution(_DISTRIBUTION).version


def version_numbers(text: str) -> list[int]:
    """What puts versions in order: 0.10.0 comes after 0.9.1."""
    return [int(number) for number in re.findall(r"[0-9]{1,9}", text)]


@cache
def commit() -> str | None:
    """Known in a checkout, and in an install from a git URL."""
    checkout = Path(__file__).parent.parent
    if (checkout / ".git").exists() and which("git"):
        head = subprocess.run(["git", "-C", checkout, "rev-parse", "HEAD"], capture_output=True, text=True)
        return None if head.returncode else head.stdout.strip()
    origin = json.loads(distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
    found: str | None = origin.get("vcs_info", {}).get("commit_id")
    return found


def under_uv() -> bool:
    """Whether this was started by `uv run`, outside which its commands are not on the user's PATH."""
    return "UV_RUN_RECURSION_DEPTH" in os.environ


def install_command(extra: str) -> str:
    """The command that adds an extra's libraries to this install. It never asks an index for our own name."""
    requirements = [line.partition(";") for line in distribution(_DISTRIBUTION).requires or []]
    needed = [name.strip() for name, _, marker in requirements if re.search(rf"extra == .{extra}.", marker)]
    if under_uv():
        return shell_line(["uv", "pip", "install", *needed])
    installer = ["llm"] if find_spec("llm") else [sys.executable, "-m", "pip"]
    return shell_line([*installer, "install", *needed])
