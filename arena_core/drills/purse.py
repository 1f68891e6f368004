"""What to buy against an army that is in plain sight."""

from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.shopping import best_purchase, purse_against_army
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE, ARMY = 1400, 1600


def lay_out(rng: Random, rules: Rules) -> Layout:
    return purse_against_army(rng, rules, PURSE, ARMY)


DRILL = Drill(
    name="purse",
    skill="counters",
    about="Spend a purse on the mix that beats a dearer army that you can see.",
    goal="Buy units in round 1, and attack the enemy's army with them in round 2. It stands idle: it does "
    "not advance, but chases what comes near or hits it for a few tiles. A unit that is not finished "
    "by round 2 can get no order. Scrap that you do not spend neither earns nor costs points.",
    rounds=2,
    round_seconds=30,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=400,
    lay_out=lay_out,
    solve=best_purchase,
    verbs=("produce", "cancel", *ARMY_VERBS),
)
