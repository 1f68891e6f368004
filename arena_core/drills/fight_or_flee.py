"""Which of five fights to stay for, and which to leave for a neighbour's, when numbers mislead."""

from collections.abc import Sequence
from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first, toward
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Orders, Placed, Plan, at, ids, in_round
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import Task, improved, packings, refined, task, together
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.view.model import Enemy, Own

ODDS = [0.55, 0.75, 1.1, 1.4, 1.7]  # our numbers times our health, over theirs


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 44), rng.random()
    for place, odds in enumerate(rng.sample(ODDS, len(ODDS))):
        kind, ours = rng.choice(["stinger", "lancer"]), rng.randint(3, 4)
        theirs = ours + rng.randint(0, 1)
        their_health = rng.randint(55, 75) if odds < 1 else rng.randint(28, 40)
        our_health = their_health * odds * (theirs / ours) ** 2
        bearing = turn + place / len(ODDS)
        for _ in range(ours):
            layout.add("blue", kind, around(layout.centre, 10, bearing), _about(rng, our_health))
        for _ in range(theirs):
            layout.add("red", kind, around(layout.centre, 18, bearing), _about(rng, their_health))
    own, enemies = ([piece for piece in side if piece.kind != "hq"] for side in layout.pieces.values())
    layout.enemy_orders = _charges(enemies, own)
    return layout


def _about(rng: Random, health: float) -> int:
    return min(100, round(health * rng.uniform(0.5, 1.5)))


def _charges(enemies: Sequence[Placed], own: Sequence[Placed]) -> list[EnemyOrder]:
    return [
        EnemyOrder(
            "attack_move", list(map(at, party)), middle(nearest_first(sorted(own, key=at), middle(party))[:3])
        )
        for party in groups(sorted(enemies, key=at))
    ]


def _changes(squad: Sequence[Own], foes: Sequence[Enemy], centre: Tile) -> list[Plan]:
    """The squad, or one of its two frailest, falls back or goes for one of the weakest, in either round."""
    targets = ids(sorted(foes, key=lambda foe: foe.hp))[:2]
    orders: Orders = []
    for units in (ids(squad), *([unit] for unit in ids(sorted(squad, key=lambda unit: unit.hp))[:2])):
        orders += [{"move": units, "to": [*tile]} for tile in (centre, toward(middle(squad), centre, 3))]
        orders += [{"attack": units, "target": target} for target in targets]
    return [in_round(number, order) for number in (1, 2) for order in orders]


def _joint_plans(hosts: Sequence[Own], guests: Sequence[Own], centre: Tile) -> list[Plan]:
    """Ways for two squads to fight the hosts' enemies: at once, or in round 2 after falling back."""
    post, meeting = middle(hosts), toward(centre, middle(hosts), 2)
    moves = [
        (guests, post),
        (guests, toward(post, centre, 2)),
        (hosts, meeting),
        ([*hosts, *guests], meeting),
    ]
    moves.append(([*hosts, *guests], middle([*hosts, *guests])))
    moves.append(([*hosts, *guests], toward(middle([*hosts, *guests]), centre, 3)))
    attack = {"attack_move": ids([*hosts, *guests]), "to": [*post]}
    return [[[{"move": ids(units), "to": [*tile]}], [attack]] for units, tile in moves]


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = _charges(view.enemies, view.units)
    squads, centre = groups(view.units), (view.map.width // 2, view.map.height // 2)
    foes = [min(groups(view.enemies), key=lambda party: dist(middle(party), middle(s))) for s in squads]
    stands = [task(reference, [*squad, *party], [[]]) for squad, party in zip(squads, foes, strict=True)]
    tasks, raids, changes = list[Task](), list[Plan](), list[Plan]()
    for squad, party, stand in zip(squads, foes, stands, strict=True):
        changes += (own := _changes(squad, party, centre))
        flight = in_round(1, {"move": ids(squad), "to": [*centre]})
        tasks.append(task(reference, [*squad, *party], [flight], stand.gain))
        tasks.append(improved(reference, stand._replace(gain=0), own, 18))
        raids.append(in_round(2, {"attack_move": ids(squad), "to": [*middle(squad)]}))
        for near in sorted(range(len(squads)), key=lambda n: dist(middle(squads[n]), middle(squad)))[1:3]:
            things: list[Own | Enemy] = [*squad, *party, *squads[near], *foes[near]]
            plans = _joint_plans(squad, squads[near], centre)
            tasks.append(task(reference, things, plans, stand.gain + stands[near].gain))
            raids.append(in_round(2, {"attack_move": ids(squad), "to": [*middle(squads[near])]}))
    plans = [refined(reference, together(some), raids, len(raids)) for some in packings(tasks, 4)]
    return polished(reference, refined(reference, reference.best(plans), changes, 30), 700)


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
