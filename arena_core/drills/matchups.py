"""Which of two neighbours each squad can beat."""

from math import dist
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Orders, Plan, ids, in_round
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.shopping import mixed_army
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

SQUAD = 600
KINDS = [
    "stinger",
    "flak-crawler",
    "mastodon",
    "lancer",
    "wasp",
    "raptor",
    "hornet",
    "trooper",
    "rocket-squad",
]
FAR_SHOOTING = ("mortar", "sniper")


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 48), rng.random()
    for place, kind in enumerate(rng.sample(KINDS, 5)):
        army = mixed_army(layout, kind, SQUAD, 1.35 * SQUAD, FAR_SHOOTING)
        layout.add_squad("red", army, around(layout.centre, 17, turn + place / 5))
        ours = turn + place / 5 + (1 if turn > 0.5 else -1) / 10
        layout.add_squad("blue", layout.worth_of(kind, SQUAD), around(layout.centre, 17, ours))
    layout.scatter(2, keep_clear=[around(layout.centre, 16, step / 15) for step in range(15)])
    return layout


def solve(reference: Reference) -> Plan:
    posts = groups(reference.view.enemies)
    first: list[list[Plan]] = []
    second: list[list[Plan]] = []
    for squad in groups(reference.view.units):
        near = sorted(posts, key=lambda post: dist(middle(post), middle(squad)))[:2]
        # At each neighbour, a kind at a time: on the march, or straight at the nearest of that kind.
        orders: Orders = []
        for post in near:
            for kind, enemy in {e.kind.name: e for e in nearest_first(post, middle(squad))[::-1]}.items():
                orders.append({"attack_move": ids(squad), "to": [*middle(post)], "prefer": [kind]})
                orders.append({"attack": ids(squad), "target": ids([enemy])[0]})
        first.append([in_round(1, order) for order in orders])
        withdrawal = {"move": ids(squad), "to": [*middle(squad)]}
        second.append([in_round(2, order) for order in (withdrawal, *orders[::2])])
    return reference.best_of_each([*first, *second], trials=15)


DRILL = Drill(
    name="matchups",
    skill="counters",
    about="Send each of five squads against the dearer enemy squad that it counters.",
    goal="Do more harm than you suffer. Each of the enemy's five squads stands idle: it does not advance, "
    "but chases what comes near or hits it for a few tiles.",
    rounds=2,
    round_seconds=10,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
