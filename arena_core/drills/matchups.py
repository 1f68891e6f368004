"""Which of two neighbours each squad can beat."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, middle, nearest_first
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import Plan, ids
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
    layout, turn = Layout(rng, rules, 42), rng.random()
    for place, kind in enumerate(rng.sample(KINDS, 4)):
        army = mixed_army(layout, kind, SQUAD, 1.35 * SQUAD, FAR_SHOOTING)
        layout.add_squad("red", army, around(layout.centre, 14, turn + place / 4))
        ours = turn + place / 4 + (1 if turn > 0.5 else -1) / 8
        layout.add_squad("blue", layout.worth_of(kind, SQUAD), around(layout.centre, 14, ours))
    layout.scatter(2, keep_clear=[around(layout.centre, 13, step / 12) for step in range(12)])
    return layout


def solve(reference: Reference) -> Plan:
    posts = groups(reference.view.enemies)
    choices: list[list[Plan]] = []
    for squad in groups(reference.view.units):
        near = nearest_first((post[0] for post in posts), middle(squad))[:2]
        targets = [middle(post) for post in posts if post[0] in near]
        choices.append([[[{"attack_move": ids(squad), "to": [*target]}]] for target in targets])
    return reference.best_of_each(choices)


DRILL = Drill(
    name="matchups",
    skill="counters",
    about="Send each of four squads against the dearer enemy squad that it counters.",
    goal="Do more harm than you suffer. The enemy's four squads stand idle, and fight back.",
    rounds=2,
    round_seconds=10,
    scoring=Scoring(destroyed="health", lost="health"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
    strict=True,
)
