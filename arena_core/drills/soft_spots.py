"""Which of five stronger camps lacks an answer to some part of a mixed army."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.sorties import army_among_camps, best_sortie
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

CAMP = 2400  # the worth of each


def lay_out(rng: Random, rules: Rules) -> Layout:
    return army_among_camps(rng, rules, CAMP)


DRILL = Drill(
    name="soft-spots",
    skill="counters",
    about="Find which of five dearer camps your mixed army can harm at a profit, and with which squads.",
    goal="Destroy more than it costs you. The enemy's camps stand idle, and do what idle units do.",
    rounds=2,
    round_seconds=7,
    scoring=Scoring(destroyed="whole", lost="health"),
    margin=300,
    lay_out=lay_out,
    solve=best_sortie,
)
