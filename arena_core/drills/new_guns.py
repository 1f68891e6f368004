"""What to buy against an army, when the briefing's figures have been changed."""

from math import sqrt
from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.shopping import best_purchase, on_sale, purse_against_army
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE, ARMY = 1400, 1850


def _changed(rng: Random, rules: Rules) -> Rules:
    """Every gun harms every unit alike. Range and splash are paid for, but only roughly."""
    table = rules.model_dump()
    for row in table["damage"].values():
        row.update(dict.fromkeys(row, 100))
    for kind in on_sale(rules):
        cost, reach, splash = rng.randrange(120, 330, 10), rng.randint(4, 13) / 2, rng.choice([0, 0, 1.1])
        strength = cost * rng.uniform(0.8, 1.2) / sqrt((0.6 + reach / 10) * (1 + splash / 2))
        sturdiness = rng.uniform(0.6, 1.6)
        gun = {"hits": ["ground", "air"], "damage": "kinetic", "every": 1, "range": reach, "splash": splash}
        table["units"][kind].update(
            cost=cost,
            seconds=rng.randint(8, 14),
            speed=rng.randint(15, 30) / 10,
            hp=int(round(1.5 * strength * sturdiness, -1)),
            weapons={"gun": gun | {"dps": round(strength / sturdiness / 7)}},
        )
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    return purse_against_army(rng, _changed(rng, rules), PURSE, ARMY)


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
