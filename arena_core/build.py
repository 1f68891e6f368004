"""Which build this is."""

import json
import re
import subprocess
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from shutil import which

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
