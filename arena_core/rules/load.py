"""Resolves the rules of a battle: the rules file, then a user's overlay, then the mutators."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from arena_core.errors import BadInput
from arena_core.rules.checks import checked_rules
from arena_core.rules.inherited import fit_inherited
from arena_core.rules.model import Rules
from arena_core.rules.mutators import MUTATORS, in_order
from arena_core.rules.overlay import Table, explain, merge, read_overlay
from arena_core.rules.removal import remove_kinds


def rules_text() -> str:
    """The rules file as it ships, comments and all."""
    return files(__package__).joinpath("rules.toml").read_text("utf-8")


def parse_mutators(text: str) -> list[str]:
    """The mutators in `a,b`, checked and in their one order."""
    return in_order(text.split(","))


def load_rules(mutators: Sequence[str] = (), overlay: Path | None = None) -> Rules:
    """The rules with these mutators, in any order, and the user's file if there is one."""
    names = in_order(mutators)
    base = Rules.model_validate(tomllib.loads(rules_text()))
    table = base.model_dump()
    try:
        written = read_overlay(overlay) if overlay else {}
        draft = _draft(fit_inherited(merge(table, written), written)) if overlay else base
        return checked_rules(_mutate(draft, base, names))
    except ValidationError as error:
        # Only the rules as a whole, whose errors have no field of their own, depend on the mutators.
        under = f" with {', '.join(names)}" if names and not error.errors()[0]["loc"] else ""
        raise BadInput(f"{overlay or 'rules.toml'}{under}: {explain(error, table)}") from None


def _draft(table: Table) -> Rules:
    return Rules.model_validate({"openers": {}, "calldowns": {}} | table, strict=True)


def _mutate(draft: Rules, base: Rules, names: list[str]) -> Table:
    gaits: list[str] = []
    keeps: list[str] = []
    stand_ins: dict[str, list[str]] = {}
    table = draft.model_dump()
    for name in names:
        mutator = MUTATORS[name]
        for kind in mutator.keeps:
            if kind not in draft.units:
                raise BadInput(f"The {name} mutator needs the {kind}, which your rules file removes.")
        table = mutator.apply(table)
        gaits += mutator.combat
        keeps += mutator.keeps
        for kind, other in mutator.stand_ins.items():
            stand_ins.setdefault(kind, []).append(other)
    barred = {
        name
        for name, unit in draft.units.items()
        if gaits and unit.weapons and unit.moves not in gaits and name not in keeps
    }
    return remove_kinds(_draft(table), base, barred, stand_ins)
