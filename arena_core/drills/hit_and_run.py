"""Which wounded enemies are worth going after, when turrets and their friends will shoot back."""

from itertools import product
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, Plan, ids, in_round
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import refined
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

KINDS = ["stinger", "lancer"]
HEALTHS = [45, 50, 55, 60, 70, 80]  # about which each camp's are drawn


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 42), rng.random()
    for kind in KINDS * 4:
        layout.add("blue", kind, around(layout.centre, rng.uniform(0, 2), rng.random()))
    for place, health in enumerate(rng.sample(HEALTHS, len(HEALTHS))):
        camp = around(layout.centre, 12, turn + place / len(HEALTHS))
        for kind in rng.choices(KINDS, k=rng.randint(4, 5)):
            layout.add("red", kind, camp, min(100, round(health * rng.uniform(0.3, 1.7))))
        for _ in range(rng.randint(1, 2)):
            layout.add("red", "turret", around(camp, rng.uniform(2, 3), rng.random()))
    return layout


def solve(reference: Reference) -> Plan:
    """The best few sorties of the whole army are each improved, and the best of those once more."""
    view, army = reference.view, ids(reference.view.units)
    squads = [ids(unit for unit in view.units if unit.kind.name == kind) for kind in KINDS]
    camps = [sorted(camp, key=lambda enemy: enemy.hp) for camp in groups(view.enemies)]

    def orders(units: list[str]) -> Orders:
        marches: Orders = [{"attack_move": units, "to": [*middle(camp)]} for camp in camps]
        hunts: Orders = [{"attack": units, "target": target} for camp in camps for target in ids(camp[:2])]
        return [*marches, *hunts, {"move": units, "to": [*middle(view.units)]}]

    sorties = sorted((in_round(1, order) for order in orders(army)), key=reference.points, reverse=True)
    changes = [in_round(2, order) for order in orders(army)]
    plans = [refined(reference, sortie, changes, len(changes)) for sortie in sorties[:3]]
    changes = [in_round(number, one) for number, units in product((1, 2), squads) for one in orders(units)]
    plans = [polished(reference, refined(reference, plan, changes, len(changes)), 100) for plan in plans]
    return polished(reference, reference.best(plans), 400)


DRILL = Drill(
    name="hit-and-run",
    skill="tactics",
    about="Pick off the wounded in six guarded camps, where only kills count and every hit on you costs.",
    goal="Destroy more than it costs you. Each of the enemy's six camps stands idle, and does what idle "
    "units do.",
    rounds=2,
    round_seconds=7,
    scoring=Scoring(destroyed="whole", lost="health"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
