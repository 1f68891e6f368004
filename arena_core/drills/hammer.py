"""When and where to strike a wounded army on the march."""

from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strike
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import Point, along, rounded
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

EAST = (1, 0)
ROUND = 5
LIGHT, HEAVY = ["trooper", "rocket-squad", "stinger", "mortar", "sniper"], ["mastodon", "lancer", "hornet"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, rule = Layout(rng, rules, 44), rules.calldowns[HAMMER]
    layout.ready = {HAMMER: 0}
    # Each party is together at one moment. Only the first is both dear and weak enough.
    parties = [(HEAVY, 0.9, 4), (HEAVY, 1.25, 4), (HEAVY, 1.25, 4), (LIGHT, 0, 3), (LIGHT, 0, 2)]
    for (kinds, toughness, count), y in zip(parties, rng.sample(range(11, 36, 6), 5), strict=True):
        seconds = rule.warning + ROUND * rng.randint(0, 1)
        meeting = rng.randint(1, 9) + round(2.5 * seconds)
        for _ in range(count):
            unit = rules.units[kind := rng.choice(kinds)]
            left = rule.to_units * toughness * rng.uniform(0.9, 1.08) or unit.hp
            start = rounded((meeting - unit.speed * seconds + rng.uniform(-1, 1), y + rng.randint(-1, 1)))
            piece = layout.add("red", kind, start, min(100, int(100 * left / unit.hp)))
            layout.enemy_orders.append(EnemyOrder("move", [at(piece)], (layout.size - 1, piece.y)))
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view

    def strike(delay: int) -> tuple[float, Plan]:
        seconds = view.rules.calldowns[HAMMER].warning + ROUND * delay
        ahead: list[Point] = [
            along(at(e), EAST, view.rules.units[e.kind.name].speed * seconds) for e in view.enemies
        ]
        worth, orders = best_strike(view, zip(view.enemies, ahead, strict=True))
        return worth, [*[[]] * delay, orders]

    return max(map(strike, (0, 1)), key=lambda option: option[0])[1]


DRILL = Drill(
    name="hammer",
    skill="tactics",
    about="Time and aim one strike at a wounded army whose units march at different speeds.",
    goal="You have one hammer, to call in round 1 or round 2. Every enemy unit will now move due east, to "
    "the edge of the map, each at its own speed.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
)
