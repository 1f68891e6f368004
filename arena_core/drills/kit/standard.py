"""The rules that drills are played under."""

from functools import cache

from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules


@cache
def drill_rules(fog: bool) -> Rules:
    """The standard ones, but a calldown gives no round of warning, since drills' rounds differ in length."""
    table = load_rules().model_dump()
    table["fog"]["enabled"] = fog
    for calldown in table["calldowns"].values():
        calldown["warning_rounds"] = 0
    return Rules.model_validate(table)
