"""Lays one table of rules over another, and explains what is wrong with the result."""

import tomllib
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from arena_core.errors import BadInput, nearest, unknown
from arena_core.files import read_text
from arena_core.rules.model import Rules
from arena_core.text import one_line, slug

Table = dict[str, Any]


def read_overlay(path: Path) -> Table:
    try:
        overlay: Table = _respell(tomllib.loads(read_text(path, "rules file")))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not valid TOML: {one_line(str(error))[:200]}.") from None
    return overlay


def _respell(value: Any) -> Any:
    """Every word in the rules is a lower-case name; a key of one character is a terrain symbol."""
    if isinstance(value, dict):
        return {key.lower() if len(key) > 1 else key: _respell(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_respell(inner) for inner in value]
    return slug(value) if isinstance(value, str) else value


def merge(base: Table, overlay: Table) -> Table:
    """Tables merge and all else replaces. `false` removes whatever is not itself true or false."""
    merged = dict(base)
    spellings = {slug(key): key for key in base if len(key) > 1}
    for written, value in overlay.items():
        key = spellings.get(slug(written), written) if len(written) > 1 else written
        old = base.get(key)
        if value is False and key in base and not isinstance(old, bool):
            merged.pop(key, None)
        elif isinstance(value, dict) and isinstance(old, dict):
            merged[key] = merge(old, value)
        else:
            merged[key] = value
    return merged


def as_overlay(rules: Rules, base: Rules) -> Table:
    """All of `rules`, in a form that gives exactly them when laid over `base`."""

    def restate(short: Table, full: Table, old: Table) -> Table:
        table = dict(short)
        for key, was in old.items():
            if full.get(key) is None:
                table[key] = False
            elif isinstance(was, dict):
                table[key] = restate(short.get(key, {}), full[key], was)
            else:
                table[key] = full[key]
        return table

    return restate(
        rules.model_dump(exclude_defaults=True), rules.model_dump(), base.model_dump(exclude_defaults=True)
    )


def explain(error: ValidationError, base: Table) -> str:
    """The likeliest mistake in an overlay on `base`, as a sentence that begins with its field."""
    problems = error.errors(include_url=False)
    # A misspelt field also leaves the real one missing, and the spelling is the mistake.
    problem = next((each for each in problems if each["type"] == "extra_forbidden"), problems[0])
    path = [str(part) for part in problem["loc"] if part != "[key]"]
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    stranger, known = _first_new_key(path, base)
    if problem["type"] == "extra_forbidden":
        reason = str(unknown("field", path[-1], _fields(path[:-1])))
    elif problem["type"] == "string_pattern_mismatch":
        terrain = path[0] == "terrain" and len(path) == 2
        reason = (
            "should be one ASCII symbol" if terrain else "should be a name of letters, digits and hyphens"
        )
    elif problem["input"] is False and stranger == path[-1]:
        reason = str(unknown("name to remove", stranger, known))
    elif problem["type"] == "missing":
        reason = "is missing"
        if stranger not in (None, path[-1]) and (guess := nearest(str(stranger), known)):
            reason += f", which something new needs; or did you mean to change {guess}?"
    elif problem["type"] in ("model_type", "dict_type"):
        reason = "should be a table"
    field = ".".join(one_line(part[:40]) for part in path)
    sentence = f"{field}: {reason}" if field else reason
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."


def _first_new_key(path: list[str], table: Any) -> tuple[str | None, list[str]]:
    """Where `path` leaves `table`, and the keys that it could have taken there."""
    for key in path:
        if not isinstance(table, dict):
            break
        if key not in table:
            return key, list(table)
        table = table[key]
    return None, []


def _fields(path: list[str]) -> list[str]:
    """The fields that the table at `path` may have."""
    shape: Any = Rules
    for key in path:
        shape = get_args(shape)[1] if get_origin(shape) is dict else shape.model_fields[key].annotation
        if type(None) in get_args(shape):
            shape = get_args(shape)[0]
    assert issubclass(shape, BaseModel)
    return list(shape.model_fields)
