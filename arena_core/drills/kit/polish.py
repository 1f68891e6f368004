"""Improving an army's plan by trying small random changes to it."""

from random import Random

from arena_core.drills.kit.geometry import around, nearest_first
from arena_core.drills.kit.plans import Orders, Plan, at, ids, in_round
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import overridden
from arena_core.view.model import View


def polished(reference: Reference, plan: Plan, trials: int) -> Plan:
    """It keeps each change that loses nothing."""
    rng = Random(len(repr(plan)))
    for _ in range(trials):
        change = (rng.random() < 0.25 and _nudge(rng, plan)) or _new_order(rng, reference.view, plan)
        plan = max(overridden(plan, change), plan, key=reference.points)
    return plan


def _nudge(rng: Random, plan: Plan) -> Plan | None:
    """The units of one order, or one of them, go to a tile beside the one that they were sent to."""
    sent = [(number, order) for number, orders in enumerate(plan, 1) for order in orders if "to" in order]
    if not sent:
        return None
    number, order = rng.choice(sent)
    verb, units = next(iter(order.items()))
    tile = [part + rng.randint(-2, 2) for part in order["to"]]
    return in_round(number, order | {verb: rng.choice([units, [rng.choice(units)]]), "to": tile})


def _new_order(rng: Random, view: View, plan: Plan) -> Plan:
    """For a unit, its neighbours or all, about where it stands or is bound."""
    leader = rng.choice(view.units)
    near = nearest_first(view.units, at(leader))
    alike = [unit for unit in near if unit.kind is leader.kind]
    units = ids(rng.choice([[leader], [leader], alike[:2], alike[:4], near[:4], near]))
    own = [order for orders in plan for order in orders if ids([leader])[0] in next(iter(order.values()))]
    goals = [order["to"] for order in own if "to" in order]
    centre = rng.choice(goals) if goals and rng.random() < 0.6 else at(leader)
    x, y = around(centre, rng.uniform(0, 12), rng.random())
    enemy = rng.choice(nearest_first(view.enemies, (x, y))[:6])
    attack = {"attack": units, "target": ids([enemy])[0]}
    orders: Orders = [
        attack,
        attack,
        {"move": units, "to": [x, y]},
        {"attack_move": units, "to": [x, y]},
        {"attack_move": units, "to": [*at(enemy)], "prefer": [enemy.kind.name]},
        {"hold": units},
    ]
    return in_round(rng.randint(1, view.max_ticks // view.round_ticks), rng.choice(orders))
