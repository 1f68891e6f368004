"""Which build this is."""

import json
import subprocess
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from shutil import which

_DISTRIBUTION = "battledrones-arena"


@cache
def version() -> str:
    return distribution(_DISTRIBUTION).version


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
