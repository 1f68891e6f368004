"""Producers for blue, and what a purse can buy from them."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement, permutations, product
from random import Random
from typing import Final

from arena_core.drills.kit.geometry import around, middle
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import refined
from arena_core.players.commander.odds import Odds, force_of
from arena_core.rules.model import Rules
from arena_core.view.model import View

Basket = tuple[str, ...]  # a kind for each unit

PRODUCERS: Final = ("fab-plant", "airpad", "assembly-bay")
SPARE: Final = 150  # the most scrap that a full basket leaves


def add_producers(layout: Layout) -> None:
    x, y = layout.home
    for kind, plot in zip(PRODUCERS, [(x + 3, y), (x + 3, y - 4), (x - 1, y - 4)], strict=True):
        layout.add("blue", kind, plot)
    layout.add("blue", "tech-lab", (x + 6, y + 1))


def purse_against_army(rng: Random, rules: Rules, purse: int, worth: int) -> Layout:
    """The enemy's army is of four kinds, and stands out of reach of the producers."""
    layout = Layout(rng, rules, 28)
    layout.scrap = purse
    add_producers(layout)
    army = [unit for kind in rng.sample(on_sale(rules), 4) for unit in layout.worth_of(kind, worth / 4)]
    bearing = -rng.uniform(0.02, 0.23)
    layout.add_squad("red", army, around(layout.home, rng.randint(17, 19), bearing))
    layout.scatter(2, keep_clear=[around(layout.home, 11, bearing)])
    return layout


def on_sale(rules: Rules) -> list[str]:
    """The armed units that those producers make."""
    return [name for name, unit in rules.units.items() if unit.weapons and unit.built_at in PRODUCERS]


def buy(basket: Iterable[str]) -> Plan:
    return in_round(1, *({"produce": kind, "count": count} for kind, count in Counter(basket).items()))


def baskets(view: View) -> list[Basket]:
    """All that use up the purse and are made in a round, those with the best odds against the enemy first."""
    kinds, odds, enemy = view.kinds, Odds(view.kinds), force_of([*view.enemies])
    full = [
        one + two + three
        for (one, x), (two, y), (three, z) in product(*(_queues(view, maker) for maker in PRODUCERS))
        if 0 <= view.scrap - x - y - z <= SPARE
    ]
    return sorted(
        full, key=lambda some: -odds.of({kinds[kind]: 100 * some.count(kind) for kind in some}, enemy)
    )


def _queues(view: View, producer: str) -> list[tuple[Basket, int]]:
    """Each that it can finish in a round, with its cost."""
    names = [name for name in on_sale(view.rules) if view.rules.units[name].built_at == producer]
    return [
        (queue, sum(view.kinds[name].cost for name in queue))
        for length in range(view.rules.economy.unit_queue + 1)
        for queue in combinations_with_replacement(names, length)
        if sum(view.kinds[name].build_ticks for name in queue) <= view.round_ticks
    ]


def best_baskets(likely: list[Basket], points: Callable[[Basket], int], trials: int) -> list[Basket]:
    """Those that were tried, the best first: a third are unlike each other, and the rest like the best."""
    sets = {some: {(kind, some[:index].count(kind)) for index, kind in enumerate(some)} for some in likely}
    tried: dict[Basket, int] = {}
    for basket in likely:
        if len(tried) < trials // 3 and all(len(sets[basket] - sets[other]) > 1 for other in tried):
            tried[basket] = points(basket)
    for trial in range(min(trials, len(likely)) - len(tried)):
        model = sets[sorted(tried, key=lambda some: -tried[some])[trial % 3 % len(tried)]]
        basket = min((some for some in likely if some not in tried), key=lambda some: len(sets[some] - model))
        tried[basket] = points(basket)
    return sorted(tried, key=lambda some: -tried[some])


def best_purchase(reference: Reference) -> Plan:
    """What to buy in round 1, and how it attacks the enemy's army in round 2."""
    view = reference.view
    camp, targets = [*middle(view.enemies)], sorted({enemy.kind.name for enemy in view.enemies})

    def attack(units: str, *first: str) -> Plan:
        return in_round(2, {"attack_move": [units], "to": camp} | ({"prefer": [*first]} if first else {}))

    best = best_baskets(baskets(view), lambda some: reference.points(merged([buy(some), attack("army")])), 90)
    plan = reference.best(merged([buy(some), attack("army", kind)]) for some in best[:7] for kind in targets)
    if not plan:
        return plan
    squads = [f"all {order['produce']}" for order in plan[0]]
    changes = [attack("army", *pair) for pair in permutations(targets, 2)]
    changes += [attack(squad, kind) for squad in squads for kind in targets]
    return refined(reference, plan, changes, 24)
