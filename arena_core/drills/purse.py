"""What to buy against an army that is in plain sight."""

from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import around, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, mixed_army, on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

PURSE = 1400


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 28)
    layout.scrap = PURSE
    add_producers(layout)
    camp = around(layout.home, rng.randint(17, 19), -rng.uniform(0.02, 0.23))
    for answer in rng.sample(on_sale(rules), 2):  # Each half of the army has its own counter.
        layout.add_squad("red", mixed_army(layout, answer, PURSE / 2, 0.6 * PURSE), camp)
    layout.scatter(2)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    attack = {"attack_move": ["army"], "to": [*middle(view.enemies)]}
    kinds = sorted({enemy.kind.name for enemy in view.enemies})
    attacks = [in_round(2, attack | {"prefer": [kind]}) for kind in kinds]

    def buy(kind: str, count: int = view.rules.economy.unit_queue) -> Plan:
        return in_round(1, {"produce": kind, "count": count})

    alone = {kind: reference.points(merged([buy(kind), attacks[0]])) for kind in on_sale(view.rules)}
    best = sorted(alone, key=lambda kind: -alone[kind])[:4]
    some = [buy(kind, count) for kind in best for count in (1, 3)]
    rest = [buy(kind) for kind in best]
    return reference.best_of_each([some, some, rest, attacks], trials=70, start=[[], [], rest[0], attacks[0]])


DRILL = Drill(
    name="purse",
    skill="counters",
    about="Spend a purse on the mix that beats a dearer army that you can see.",
    goal="Buy units in round 1, and attack the enemy's army with them in round 2. It stands idle: it does "
    "not advance, but chases what comes near or hits it for a few tiles. Scrap that you do not spend "
    "neither earns nor costs points.",
    rounds=2,
    round_seconds=30,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=400,
    lay_out=lay_out,
    solve=solve,
    verbs=("produce", "cancel", *ARMY_VERBS),
)
