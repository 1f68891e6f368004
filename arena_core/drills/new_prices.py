"""Which units pay for themselves, when the briefing's figures have been changed."""

from random import Random

from arena_core.drills.kit.demolition import Demolition
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, MARCH = 24, 8  # seconds, and the tiles that a unit travels in a round, on average
SEARCHES, STEPS = 14, 10_000
TARGETS = ["fab-plant", "airpad", "assembly-bay", "tech-lab", "depot"]
WORTH = 0.5  # of a point of a target's health, on average
# Each target's distance from the base, and its bearing.
SITES = [(14, 0.02 + 0.07 * step) for step in range(4)] + [(23, 0.005 + 0.06 * step) for step in range(5)]


def _changed(rng: Random, rules: Rules) -> Rules:
    """Slow units hit hard, so they pay best at near targets. Those that are slow to make pay more."""
    table = rules.model_dump()
    for kind in on_sale(rules):
        unit = table["units"][kind]
        (weapon,) = unit["weapons"].values()
        unit.update(
            cost=rng.randrange(110, 300, 10), seconds=rng.randint(6, 13), speed=rng.randint(14, 32) / 10
        )
        weapon.update(range=3, min_range=0, every=1, splash=0, shell_speed=0)
        firing = 2 * (ROUND - MARCH / unit["speed"])
        earns = firing * rules.damage[weapon["damage"]]["structure"] / 100 * WORTH
        payback = rng.uniform(0.9, 1.1) + 0.03 * unit["seconds"]
        weapon["dps"] = round(payback * unit["cost"] / earns)
    for kind in TARGETS:
        hp = rng.randrange(500, 1300, 50)
        table["buildings"][kind].update(hp=hp, cost=int(round(hp * WORTH * rng.uniform(0.92, 1.08), -1)))
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, _changed(rng, rules), 30)
    layout.scrap = rng.randrange(1300, 1700, 50)
    add_producers(layout)
    for kind, (tiles, bearing) in zip(rng.sample(TARGETS * 2, len(SITES)), SITES, strict=True):
        layout.add("red", kind, around(layout.home, tiles + rng.randint(-1, 1), -bearing))
    return layout


def solve(reference: Reference) -> Plan:
    demolition, rng, plans = Demolition(reference.view), Random(0), list[Plan]()
    for _ in range(SEARCHES):
        profits = demolition.search(rng, STEPS)
        plans += map(demolition.plan, list(profits)[-4:])
    return reference.best(plans)


DRILL = Drill(
    name="new-prices",
    skill="rules",
    about="Buy the units that destroy buildings at most profit in two rounds, when the figures have changed.",
    goal="The figures of units and buildings have been changed for this drill, so read its briefing afresh. "
    "Buy units in round 1, and send them to attack the enemy's buildings in rounds 2 and 3. A new unit "
    "waits where it appears. Buy only what earns more than it costs.",
    rounds=3,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole", scrap=True),
    margin=300,
    lay_out=lay_out,
    solve=solve,
    verbs=("produce", "cancel", "attack"),
)
