"""Rules in which the figures of every armed unit have been drawn afresh."""

from math import sqrt
from random import Random

from arena_core.drills.kit.shopping import on_sale
from arena_core.rules.model import Rules


def with_new_guns(rng: Random, rules: Rules) -> Rules:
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
