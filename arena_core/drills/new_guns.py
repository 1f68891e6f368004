"""What to buy against an army, when the briefing's figures have been changed."""

from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.guns import with_new_guns
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.shopping import best_purchase, purse_against_army
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE, ARMY = 1400, 1850


def lay_out(rng: Random, rules: Rules) -> Layout:
    return purse_against_army(rng, with_new_guns(rng, rules), PURSE, ARMY)


DRILL = Drill(
    name="new-guns",
    skill="rules",
    about="Spend a purse on the mix that beats a dearer army, when every unit's figures have been changed.",
    goal="The figures of the units and of damage have been changed for this drill, so read its briefing "
    "afresh. Buy units in round 1, and attack the enemy's army with them in round 2. It stands idle, and "
    "does what idle units do. A unit that is not finished by round 2 can get no order. Scrap that you do not "
    "spend neither earns nor costs points.",
    rounds=2,
    round_seconds=30,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=400,
    lay_out=lay_out,
    solve=best_purchase,
    verbs=("produce", "cancel", *ARMY_VERBS),
)
