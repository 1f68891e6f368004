"""The named overlays of mutators.toml."""

import tomllib
from collections.abc import Iterable
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from arena_core.errors import unknown
from arena_core.rules.model import Gait, Name, Names
from arena_core.rules.overlay import Table, merge
from arena_core.text import slug


class Mutator(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    about: str
    set: Table = {}
    add: Table = {}
    combat: list[Gait] = []
    stand_ins: dict[Name, Name] = {}
    keeps: Names = []

    def apply(self, rules: Table) -> Table:
        return _extend(merge(rules, self.set), self.add)


MUTATORS = {
    name: Mutator.model_validate(table)
    for name, table in tomllib.loads(files(__package__).joinpath("mutators.toml").read_text("utf-8")).items()
}


def in_order(names: Iterable[str]) -> list[str]:
    """These mutators once each, spelt and ordered as in the file, so that one set has one name."""
    chosen = {slug(name): name.strip() for name in names if name.strip()}
    for name, written in chosen.items():
        if name not in MUTATORS:
            raise unknown("mutator", written, MUTATORS)
    return [name for name in MUTATORS if name in chosen]


def _extend(table: Table, additions: Table) -> Table:
    extended = dict(table)
    for key, more in additions.items():
        if isinstance(more, list):
            extended[key] = table[key] + [name for name in more if name not in table[key]]
        elif table.get(key):
            extended[key] = _extend(table[key], more)
    return extended
