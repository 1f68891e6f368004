"""Which camps a small army can harm at a profit, when the briefing's figures have been changed."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.guns import with_new_guns
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.sorties import army_among_camps, best_sortie
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

CAMP = 1300  # the worth of each


def lay_out(rng: Random, rules: Rules) -> Layout:
    return army_among_camps(rng, with_new_guns(rng, rules), CAMP)


DRILL = Drill(
    name="new-ranges",
    skill="rules",
    about="Pick a fight with one of five camps, and win it, when every unit's figures have been changed.",
    goal="The figures of the units and of damage have been changed for this drill, so read its briefing "
    "afresh. Destroy more than it costs you. The enemy's camps stand idle, and do what idle units do.",
    rounds=2,
    round_seconds=7,
    scoring=Scoring(destroyed="whole", lost="health"),
    margin=300,
    lay_out=lay_out,
    solve=best_sortie,
)
