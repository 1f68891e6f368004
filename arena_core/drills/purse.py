"""What to buy against an army that is in plain sight."""

from itertools import permutations
from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import around, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, baskets, best_baskets, buy, on_sale
from arena_core.drills.kit.tasks import refined
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE, ARMY = 1400, 1600


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 28)
    layout.scrap = PURSE
    add_producers(layout)
    army = [unit for kind in rng.sample(on_sale(rules), 4) for unit in layout.worth_of(kind, ARMY / 4)]
    bearing = -rng.uniform(0.02, 0.23)
    layout.add_squad("red", army, around(layout.home, rng.randint(17, 19), bearing))
    layout.scatter(2, keep_clear=[around(layout.home, 11, bearing)])
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    camp, targets = [*middle(view.enemies)], sorted({enemy.kind.name for enemy in view.enemies})

    def attack(units: str, *first: str) -> Plan:
        return in_round(2, {"attack_move": [units], "to": camp} | ({"prefer": [*first]} if first else {}))

    best = best_baskets(baskets(view), lambda some: reference.points(merged([buy(some), attack("army")])), 45)
    plan = reference.best(merged([buy(some), attack("army", kind)]) for some in best[:7] for kind in targets)
    squads = [f"all {order['produce']}" for order in plan[0]]
    changes = [attack("army", *pair) for pair in permutations(targets, 2)]
    changes += [attack(squad, kind) for squad in squads for kind in targets]
    return refined(reference, plan, changes, 24)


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
    solve=solve,
    verbs=("produce", "cancel", *ARMY_VERBS),
)
