"""What to buy against an army that is in plain sight."""

from itertools import combinations
from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import around, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, Plan
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, mixed_army, on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE = 1000


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 28)
    layout.scrap = PURSE
    add_producers(layout)
    camp = around(layout.home, rng.randint(17, 19), -rng.uniform(0.02, 0.23))
    layout.add_squad("red", mixed_army(layout, rng.choice(on_sale(rules)), PURSE, 1.3 * PURSE), camp)
    layout.scatter(2)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    attack: Orders = [{"attack_move": ["army"], "to": [*middle(view.enemies)]}]

    def buying(*kinds: str) -> Plan:
        """Half the purse on the first, and the rest on the last."""
        counts = [max(1, view.scrap // 2 // view.kinds[kinds[0]].cost), view.rules.economy.unit_queue]
        return [
            [{"produce": k, "count": n} for k, n in zip((kinds[0], kinds[-1]), counts, strict=True)],
            attack,
        ]

    ranked = sorted(on_sale(view.rules), key=lambda kind: -reference.points(buying(kind)))
    return reference.best([buying(ranked[0]), *(buying(*pair) for pair in combinations(ranked[:3], 2))])


DRILL = Drill(
    name="purse",
    skill="counters",
    about="Spend a purse on whatever beats a dearer army that you can see.",
    goal="Buy units in round 1, and attack the enemy's army with them in round 2. It stands idle, and fights "
    "back. Scrap that you do not spend neither earns nor costs points.",
    rounds=2,
    round_seconds=35,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=400,
    lay_out=lay_out,
    solve=solve,
    verbs=("produce", "cancel", *ARMY_VERBS),
    strict=True,
)
