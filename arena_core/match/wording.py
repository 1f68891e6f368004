"""The fingerprint of all that models are shown, so that ratings never pool battles with unlike prompts."""

import ast
import hashlib
from functools import cache
from pathlib import Path
from typing import Final

# Whatever words a player reads come from these. Their strings are hashed rather than a sample of their
# output, which would miss the rare line.
SOURCES: Final = (
    "view/*.py",
    "orders/*.py",
    "tools/*.py",
    "match/seat.py",
    "match/turn.py",
)


@cache
def prompt_fingerprint() -> str:
    package = Path(__file__).parent.parent
    return fingerprint(
        [path.read_text(encoding="utf-8") for pattern in SOURCES for path in package.glob(pattern)]
    )


def fingerprint(sources: list[str]) -> str:
    """Of the strings in this code, docstrings aside."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = sorted(
        node.value
        for node in nodes
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and node.value
        and node not in docstrings
    )
    return hashlib.sha256("\0".join(strings).encode(errors="surrogatepass")).hexdigest()[:12]
