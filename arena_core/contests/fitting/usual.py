"""The battles that show a `normal` commander's habits."""

from arena_core.analysis.habits import Habits, habits_of
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.maps.load import MAP_NAMES


def usual_battle(seed: int) -> Habits:
    """Of both sides together."""
    settings = Settings(map=MAP_NAMES[seed % len(MAP_NAMES)], seed=seed)
    return Habits.pooled(habits_of(play(new_record("ai:any:normal", "ai:any:normal", settings))).values())
