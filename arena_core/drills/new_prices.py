"""Which units pay for themselves, when the briefing's figures have been changed."""

from itertools import chain, repeat
from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import around, middle, nearest_first
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, at, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, MARCH, TARGET = 30, 14, "tech-lab"
PAYBACKS = [2.3, 2.3, 2.0, 1.8, 1.6, 1.4, 0.8]  # what a unit of each kind earns, over its cost


def _sellers(rules: Rules) -> list[str]:
    """The units on sale that can hit a building."""
    return [
        kind for kind in on_sale(rules) if any("ground" in w.hits for w in rules.units[kind].weapons.values())
    ]


def _changed(rng: Random, rules: Rules) -> Rules:
    """Four kinds pay. Two more look better, but are too slow to drive there or to make."""
    table, target = rules.model_dump(), rules.buildings[TARGET]
    kinds = rng.sample(_sellers(rules), len(_sellers(rules)))
    slow, late = kinds[:2]
    for kind, payback in zip(kinds, chain(PAYBACKS, repeat(0.5)), strict=False):
        unit = table["units"][kind]
        (weapon,) = unit["weapons"].values()
        unit.update(
            cost=rng.randrange(120, 330, 10),
            seconds=rng.choice([7, 9, 11, 13, 17]),
            speed=rng.randint(15, 30) / 10,
        )
        firing = ROUND - (MARCH - weapon["range"]) / unit["speed"]
        earns = firing * rules.damage[weapon["damage"]][target.armour] / 100 * target.cost / target.hp
        weapon.update(dps=round(payback * unit["cost"] / earns), splash=0)
        unit.update({slow: {"speed": 0.4}, late: {"seconds": ROUND + rng.randint(1, 6)}}.get(kind, {}))
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, _changed(rng, rules), 28)
    layout.scrap = 1400
    add_producers(layout)
    site = around(layout.home, MARCH + 4, -rng.uniform(0.03, 0.22))
    for _ in range(7):
        layout.add("red", TARGET, site)
    layout.scatter(2, keep_clear=[layout.centre])
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    site = middle(building for building in view.enemy_buildings if building.kind.name == TARGET)
    labs = nearest_first((b for b in view.enemy_buildings if b.kind.name == TARGET), middle(view.buildings))
    attacks = [
        in_round(2, {"attack_move": ["army"], "to": [*tile]}) for tile in (site, at(labs[0]), at(labs[-1]))
    ]

    def buy(kind: str, count: int) -> Plan:
        return in_round(1, {"produce": kind, "count": count})

    def payback(kind: str) -> float:
        return (reference.points(merged([buy(kind, 1), attacks[0]])) - view.scrap) / view.kinds[kind].cost

    best = sorted(_sellers(view.rules), key=payback, reverse=True)[:4]
    purchases = [[buy(kind, count) for count in range(1, 5)] for kind in best]
    return reference.best_of_each([attacks, *purchases], trials=70, start=attacks[:1])


DRILL = Drill(
    name="new-prices",
    skill="rules",
    about="Buy the mix of units that pays best, when every unit's figures have been changed.",
    goal="The units' figures have been changed for this drill, so read its briefing afresh. Buy units in "
    "round 1, and attack the enemy's tech-labs with them in round 2. A new unit appears beside the "
    "building that makes it, and waits there. Buy only what earns more than it costs.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="health", scrap=True),
    margin=300,
    lay_out=lay_out,
    solve=solve,
    verbs=("produce", "cancel", *ARMY_VERBS),
)
