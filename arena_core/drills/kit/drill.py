"""What a drill's module declares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Final

from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

SKILLS: Final = ("economy", "counters", "tactics", "map", "memory", "rules", "attention")
ARMY_VERBS: Final = ("move", "attack_move", "attack", "stop", "hold")


@dataclass(frozen=True)
class Drill:
    name: str
    skill: str
    about: str  # for people
    goal: str  # for the player
    rounds: int
    round_seconds: int
    scoring: Scoring
    margin: int  # the points by which the reference must beat doing nothing
    lay_out: Callable[[Random, Rules], Layout]  # may raise Unfit, to be called again with other dice
    solve: Callable[[Reference], Iterable[Orders]]  # asked for one round's orders at a time
    verbs: tuple[str, ...] = ARMY_VERBS
    fog: bool = False
    earns: bool = False
    strict: bool = False  # deal no instance that the reference can half solve without this skill
