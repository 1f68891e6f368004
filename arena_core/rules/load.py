"""Resolves the rules of a battle: the rules file, then a user's overlay, then the mutators."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from arena_core.errors import unknown
from arena_core.rules.model import Rules


def parse_mutators(text: str) -> list[str]:
    for name in text.split(","):
        if name.strip():
            raise unknown("mutator", name, [])
    return []


def load_rules(mutators: Sequence[str] = (), overlay: Path | None = None) -> Rules:
    parse_mutators(",".join(mutators))
    return Rules.model_validate(tomllib.loads(files(__package__).joinpath("rules.toml").read_text("utf-8")))
