"""The drills. Each module here is one, with a `DRILL`; `kit/` has what they are made and dealt with."""

from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from arena_core.drills.kit.deal import Solution, deal, for_player
from arena_core.drills.kit.drill import SKILLS, Drill
from arena_core.errors import unknown
from arena_core.fitted import fitted
from arena_core.records.schema import Record, SeatInfo
from arena_core.text import slug


@cache
def all_drills() -> dict[str, Drill]:
    """By name, in the order of their skills."""
    modules = [module.name for module in iter_modules(__path__) if not module.ispkg]
    drills: list[Drill] = [import_module(f"{__name__}.{name}").DRILL for name in modules]
    return {drill.name: drill for drill in sorted(drills, key=lambda drill: SKILLS.index(drill.skill))}


def find_drill(name: str) -> Drill:
    if slug(name) not in all_drills():
        raise unknown("drill", name, all_drills())
    return all_drills()[slug(name)]


@lru_cache(maxsize=128)
def dealt(name: str, seed: int) -> Record:
    """An instance, which is shared and must not be changed. The standard set's searches are stored."""
    drill = find_drill(name)
    stored = fitted("drills")["solutions"].get(f"{drill.name} {seed}")
    return deal(drill, seed, stored and Solution(*stored))


def drill_record(name: str, seed: int, player: SeatInfo) -> Record:
    """The first record of this player's go at an instance."""
    return for_player(dealt(name, seed), player)
