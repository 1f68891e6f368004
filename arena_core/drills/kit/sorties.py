"""A small mixed army among the enemy's camps, and a search for the fight that pays it best."""

from itertools import product
from math import dist
from random import Random

from arena_core.drills.kit.geometry import around, groups, middle
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import Plan, at, ids, in_round, squads_of
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import on_sale
from arena_core.drills.kit.tasks import refined
from arena_core.rules.model import Rules
from arena_core.sim.kinds import kinds_of
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy

CAMPS, SQUADS = 5, 4
SQUAD = 400  # the worth of each


def army_among_camps(rng: Random, rules: Rules, worth: int) -> Layout:
    """Each camp has a turret, and units of three kinds that have this worth. No fight starts by itself."""
    layout, turn = Layout(rng, rules, 42), rng.random()
    for kind in rng.sample(on_sale(rules), SQUADS):
        layout.add_squad("blue", layout.worth_of(kind, SQUAD), around(layout.centre, 1, rng.random()))
    for place in range(CAMPS):
        army = [unit for kind in rng.sample(on_sale(rules), 3) for unit in layout.worth_of(kind, worth / 3)]
        camp = around(layout.centre, 13, turn + place / CAMPS)
        layout.add_squad("red", army, camp)
        layout.add("red", "turret", around(camp, 2, rng.random()))
    own, enemies = (side[1:] for side in layout.pieces.values())
    notice = rules.combat.engage + 0.6  # with room for where each stands on its tile
    kinds, pairs = kinds_of(rules), [*product(own, enemies), *product(enemies, own)]
    if any(dist(at(one), at(other)) <= kinds[one.kind].range / TILE + notice for one, other in pairs):
        raise Unfit
    return layout


def best_sortie(reference: Reference) -> Plan:
    """The army and each squad are tried against each camp, and the best sorties are improved."""
    view = reference.view
    squads = list(map(ids, squads_of(view.units)))

    def attacks(units: list[str], camp: list[Enemy], number: int = 1) -> list[Plan]:
        march = {"attack_move": units, "to": [*middle(camp)]}
        names = sorted({enemy.kind.name for enemy in camp})
        return [in_round(number, march | {"prefer": [name]}) for name in names]

    def sortie(camp: list[Enemy]) -> Plan:
        start = reference.best(plan for units in (ids(view.units), *squads) for plan in attacks(units, camp))
        changes = [plan for squad in squads for number in (1, 2) for plan in attacks(squad, camp, number)]
        return refined(reference, start, changes, len(changes))

    best = sorted(map(sortie, groups(view.enemies)), key=reference.points)[-3:]
    return polished(reference, reference.best(polished(reference, plan, 70) for plan in best), 300)
