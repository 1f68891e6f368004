"""Where four strikes destroy most, when the briefing's figures have been changed."""

from functools import partial
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, STRIKES, CAMPS = 5, 4, 14


def _changed(rng: Random, rules: Rules) -> Rules:
    table, damage = rules.model_dump(), rng.randrange(150, 460, 10)
    table["calldowns"][HAMMER].update(to_units=damage, radius=rng.choice([2.5, 3.4]))
    kinds = on_sale(rules)
    blows = rng.sample([0.8, 0.9, 1.1, 1.6, 1.9, 2.1, 2.4, 2.9, 3.2, 4.2, 4.5], len(kinds))
    for kind, needed in zip(kinds, blows, strict=True):
        table["units"][kind].update(hp=round(damage * needed / 5) * 5, cost=rng.randrange(50, 600, 10))
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, camps = Layout(rng, _changed(rng, rules), 40), list[tuple[int, int]]()
    layout.ready = {HAMMER: 0}
    for _ in range(CAMPS):
        camps.append(layout.spot(camps, gap=5, edge=4))
        for kind in rng.choices(on_sale(rules), k=rng.randint(3, 5)):
            x, y = (part + rng.randint(-2, 2) for part in camps[-1])
            layout.add("red", kind, (x, y))
    return layout


def solve(reference: Reference, greedy: bool = False) -> Plan:
    view = reference.view
    return best_strikes(view, view.enemies, [list(map(at, view.enemies))] * STRIKES, greedy)


DRILL = Drill(
    name="new-armour",
    skill="rules",
    about="Aim four strikes at a scattered army, when health, costs and the hammer have been changed.",
    goal="The figures of the units and the hammer have been changed for this drill, so read its briefing "
    "afresh. You can call the hammer in each of the four rounds, and its damage adds up. The enemy will"
    " not move.",
    rounds=STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    obvious=partial(solve, greedy=True),
    verbs=("calldown",),
    strict=True,
)
