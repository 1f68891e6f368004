"""Whom to shoot first, when only kills count."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Orders, Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.sim.scale import HP
from arena_core.staged.model import Scoring

TARGETS = ["flak-crawler", "flak-crawler", "lancer", "mortar", "sniper", "rocket-squad", "stinger", "trooper"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 30)
    centre, turn = layout.spot([layout.home, layout.mirror(layout.home)], 16, edge=7), rng.random()
    layout.add_squad("blue", ["stinger"] * 5, centre)
    # Hit points left: the nearest draw the fire of units that are left alone, and few are quickly killed.
    near, far = [(60, 120), (230, 280), (230, 280)], [(40, 130)] * 4 + [(150, 290)] * 5
    for ring, (radius, healths) in enumerate([(2.5, near), (4.6, far)]):
        for place, (least, most) in enumerate(rng.sample(healths, len(healths))):
            left = rng.randint(least, most)
            kind = rng.choice([kind for kind in TARGETS if rules.units[kind].hp >= left] or TARGETS[:1])
            tile = around(centre, radius, turn + ring / 7 + place / len(healths))
            layout.hold([layout.add("red", kind, tile, min(100, 100 * left // rules.units[kind].hp))])
    layout.scatter(2)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = [EnemyOrder("hold", list(map(at, view.enemies)))]
    targets = sorted(view.enemies, key=lambda enemy: enemy.hp * enemy.kind.hp // HP / enemy.kind.cost)[:7]
    shots: list[list[Orders]] = [
        [[{"attack": [unit], "target": target}] for target in ids(targets)] for unit in ids(view.units)
    ]
    first = [[[shot] for shot in own] for own in shots]
    second = [[[[], shot] for shot in own] for own in shots]
    return reference.best_of_each([*first, *second], trials=120)


DRILL = Drill(
    name="first-shots",
    skill="tactics",
    about="Share out a few seconds of fire among wounded enemies, when only kills count.",
    goal="Destroy as much as you can in the few seconds that you have. The enemy's units hold their ground "
    "and shoot back. "
    "A unit that you tell to attack shoots at others while its target is out of range, and once it is "
    "dead. When it chooses for itself, it favours the enemy in range with the lowest percentage of "
    "health, and the nearer of two that are about as hurt.",
    rounds=2,
    round_seconds=3,
    scoring=Scoring(destroyed="whole"),
    margin=400,
    lay_out=lay_out,
    solve=solve,
)
