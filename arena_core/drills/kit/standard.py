"""The rules that drills are played under."""

from functools import cache
from typing import Final

from arena_core.rules.load import load_rules
from arena_core.rules.model import Rules

RECHARGE: Final = 5  # seconds, which no round of a drill with a hammer is shorter than


@cache
def drill_rules(fog: bool) -> Rules:
    """The standard ones, but a calldown gives no round of warning, and the hammer recharges in one."""
    table = load_rules().model_dump()
    table["fog"]["enabled"] = fog
    for calldown in table["calldowns"].values():
        calldown["warning_rounds"] = 0
    table["calldowns"]["hammer"]["recharge"] = RECHARGE
    return Rules.model_validate(table)
