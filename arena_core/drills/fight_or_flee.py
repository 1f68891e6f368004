"""Which of five fights to stay for, when numbers mislead."""

from collections.abc import Sequence
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Orders, Placed, Plan, at, ids, in_round
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 44), rng.random()
    for place, odds in enumerate(rng.sample([0.5, 0.6, 0.8, 1.3, 1.8], 5)):
        kind, ours = rng.choice(["stinger", "lancer", "trooper"]), rng.randint(3, 4)
        theirs = ours + rng.randint(0, 1)
        their_health = rng.randint(65, 85) if odds < 1 else rng.randint(25, 35)
        our_health = their_health * odds * (theirs / ours) ** 2
        bearing = turn + place / 5
        for _ in range(ours):
            layout.add("blue", kind, around(layout.centre, 16, bearing), _about(rng, our_health))
        for _ in range(theirs):
            layout.add("red", kind, around(layout.centre, 8, bearing), _about(rng, their_health))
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
    first: list[list[Plan]] = []
    second: list[list[Plan]] = []
    wounded: list[list[Plan]] = []
    for squad in groups(view.units):
        (x, y), units = middle(squad), ids(squad)
        foes, *others = sorted(groups(view.enemies), key=lambda party: dist(middle(party), (x, y)))
        dx, dy = x - foes[0].x, y - foes[0].y
        refuges = [toward((x, y), (x + dx + dy * side, y + dy - dx * side), 13) for side in (2, -2)]
        flights: Orders = [
            {"move": units, "to": [*view.board.xy(view.board.tile(*tile))]} for tile in refuges
        ]
        posts = [middle(nearest_first(view.units, middle(party))[:3]) for party in (foes, *others[:2])]
        marches: Orders = [{"attack_move": units, "to": [*post]} for post in posts]
        weakest: dict[str, object] = {"attack": units, "target": ids(sorted(foes, key=lambda foe: foe.hp))[0]}
        first.append([in_round(1, order) for order in (*flights, {"hold": units}, weakest, *marches[1:])])
        second.append([in_round(2, order) for order in (flights[0], *marches)])
        frailest = ids(sorted(squad, key=lambda unit: unit.hp))[:1]
        back = [*view.board.xy(view.board.tile(*toward((x, y), at(foes[0]), -3)))]
        wounded.append(
            [in_round(1, {"attack_move": frailest, "to": back}), in_round(1, flights[0] | {"move": frailest})]
        )
    return reference.best_of_each([*first, *second, *wounded], trials=50)


DRILL = Drill(
    name="fight-or-flee",
    skill="tactics",
    about="Five squads are charged at once: stay for the fights that you win, and help in the close ones.",
    goal="Do more harm than you suffer. Each enemy squad will now attack_move to where the nearest squad of "
    "yours stands. There it stands idle: it does not advance, but chases what comes near for a few "
    "tiles.",
    rounds=2,
    round_seconds=8,
    scoring=Scoring(destroyed="whole", lost="whole"),
    margin=600,
    lay_out=lay_out,
    solve=solve,
)
