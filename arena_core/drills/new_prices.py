"""Which unit pays for itself, when the briefing's figures have been changed."""

from random import Random

from arena_core.drills.kit.drill import ARMY_VERBS, Drill
from arena_core.drills.kit.geometry import around, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, Plan
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import add_producers, on_sale
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, MARCH, TARGET = 30, 14, "tech-lab"


def _sellers(rules: Rules) -> list[str]:
    """The units on sale that can hit a building."""
    return [
        kind for kind in on_sale(rules) if any("ground" in w.hits for w in rules.units[kind].weapons.values())
    ]


def _changed(rng: Random, rules: Rules) -> Rules:
    """One kind pays well. Two more look better, but are too slow to drive there or to make."""
    table, target = rules.model_dump(), rules.buildings[TARGET]
    bargain, slow, late, *others = rng.sample(_sellers(rules), len(_sellers(rules)))
    for kind in (bargain, slow, late, *others):
        unit = table["units"][kind]
        (weapon,) = unit["weapons"].values()
        unit.update(
            cost=rng.randrange(120, 330, 10), seconds=rng.randint(5, 9), speed=rng.randint(15, 30) / 10
        )
        firing = ROUND - (MARCH - weapon["range"]) / unit["speed"]
        earns = firing * rules.damage[weapon["damage"]][target.armour] / 100 * target.cost / target.hp
        payback = rng.uniform(0.6, 1.05) if kind in others else 1.9 if kind == bargain else 2.3
        weapon.update(dps=round(payback * unit["cost"] / earns), splash=0)
        unit.update({slow: {"speed": 0.4}, late: {"seconds": ROUND + rng.randint(1, 6)}}.get(kind, {}))
    return Rules.model_validate(table)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, _changed(rng, rules), 28)
    layout.scrap = 700
    add_producers(layout)
    site = around(layout.home, MARCH + 4, -rng.uniform(0.03, 0.22))
    for _ in range(4):
        layout.add("red", TARGET, site)
    layout.scatter(2, keep_clear=[layout.centre])
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    site = middle(building for building in view.enemy_buildings if building.kind.name == TARGET)
    attack: Orders = [{"attack_move": ["army"], "to": [*site]}]
    return reference.best(
        [
            [
                {
                    "produce": kind,
                    "count": min(view.rules.economy.unit_queue, ROUND // view.rules.units[kind].seconds or 1),
                }
            ],
            attack,
        ]
        for kind in _sellers(view.rules)
    )


DRILL = Drill(
    name="new-prices",
    skill="rules",
    about="Buy the one unit that pays for itself, when every unit's figures have been changed.",
    goal="The units' figures have been changed for this drill, so read its briefing afresh. Buy units in "
    "round 1, and attack the enemy's tech-labs with them in round 2. Buy only what earns more than it costs.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="health", scrap=True),
    margin=300,
    lay_out=lay_out,
    solve=solve,
    verbs=("produce", "cancel", *ARMY_VERBS),
    strict=True,
)
