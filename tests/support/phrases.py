"""The phrases in the code that speaks to players, to check that the transcripts leave none out."""

import ast
import re
from pathlib import Path

import arena_core

CORE = Path(arena_core.__file__).parent
SPEAKERS = ("view/*.py", "orders/*.py", "prompts/*.py", "battle/seat.py", "battle/turn.py")


def phrases(*patterns):
    """Each string in these files that holds a word and a space. Docstrings and patterns are not speech."""
    paths = [path for pattern in patterns for path in CORE.glob(pattern)]
    return sorted({text for path in paths for text in _strings(ast.parse(path.read_text(encoding="utf-8")))})


def _strings(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or (isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re.")):
        return
    if isinstance(node, ast.Constant) and " " in str(node.value) and re.search("[A-Za-z]{2}", node.value):
        yield from re.split(r"\{[a-z_]+\}", node.value)  # A template is shown with its fields filled in.
    for child in ast.iter_child_nodes(node):
        yield from _strings(child)
