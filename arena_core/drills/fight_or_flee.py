"""Which of four fights to stay for, when numbers mislead."""

from collections.abc import Sequence
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 40), rng.random()
    for place, odds in enumerate(rng.sample([0.55, 0.6, 1.7, 2.0], 4)):
        kind, ours = rng.choice(["stinger", "lancer", "trooper"]), rng.randint(3, 4)
        theirs = ours + rng.randint(0, 1)
        their_health = rng.randint(65, 85) if odds < 1 else rng.randint(25, 35)
        our_health = their_health * odds * (theirs / ours) ** 2
        bearing = turn + place / 4
        for _ in range(ours):
            layout.add("blue", kind, around(layout.centre, 14, bearing), _about(rng, our_health))
        for _ in range(theirs):
            layout.add("red", kind, around(layout.centre, 6, bearing), _about(rng, their_health))
    own, enemies = ([piece for piece in side if piece.kind != "hq"] for side in layout.pieces.values())
    layout.enemy_orders = _charges(enemies, own)
    return layout


def _about(rng: Random, health: float) -> int:
    return min(100, round(health * rng.uniform(0.75, 1.25)))


def _charges(enemies: Sequence[Placed], own: Sequence[Placed]) -> list[EnemyOrder]:
    return [
        EnemyOrder("attack_move", list(map(at, party)), middle(nearest_first(own, middle(party))[:3]))
        for party in groups(enemies)
    ]


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = _charges(view.enemies, view.units)
    choices: list[list[Plan]] = []
    for squad in groups(view.units):
        (x, y), enemy = middle(squad), nearest_first(view.enemies, middle(squad))[0]
        dx, dy = x - enemy.x, y - enemy.y
        refuges = [toward((x, y), (x + dx + dy * side, y + dy - dx * side), 13) for side in (2, -2)]
        inside = [view.board.xy(view.board.tile(*refuge)) for refuge in refuges]
        choices.append([[[{"move": ids(squad), "to": [*refuge]}]] for refuge in inside])
    return reference.best_of_each(choices)


DRILL = Drill(
    name="fight-or-flee",
    skill="tactics",
    about="Four squads are charged at once: stay for the fights that you win.",
    goal="Do more harm than you suffer. Each enemy squad will now attack_move to where the nearest squad of "
    "yours stands, and stay there.",
    rounds=2,
    round_seconds=8,
    scoring=Scoring(destroyed="whole", lost="whole"),
    margin=600,
    lay_out=lay_out,
    solve=solve,
)
