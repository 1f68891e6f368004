"""Which of seven raided outposts can spare its guards, which needs more, and which is past help."""

from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, nearest_first
from arena_core.drills.kit.layout import Layout, raids
from arena_core.drills.kit.plans import Plan, at, ids, in_round
from arena_core.drills.kit.polish import polished
from arena_core.drills.kit.reference import Reference
from arena_core.drills.kit.tasks import refined
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

RAIDS = [2, 2, 3, 3, 4, 4, 5]  # the size of each
STORES = ["tech-lab", "airpad", "fab-plant", "depot"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 48), rng.random()
    for place, raiders in enumerate(rng.sample(RAIDS, len(RAIDS))):
        bearing = turn + place / len(RAIDS)
        layout.add("blue", "turret", around(layout.centre, 11, bearing), rng.randint(10, 15 + 8 * raiders))
        layout.add("blue", rng.choice(STORES), around(layout.centre, 9, bearing), rng.randint(5, 25))
        for _ in range(1 + raiders // 4):
            layout.add("blue", "stinger", around(layout.centre, 10, bearing), rng.randint(50, 100))
        layout.add_squad("red", ["stinger"] * raiders, around(layout.centre, rng.uniform(18, 20), bearing))
    turrets = [piece for piece in layout.pieces["blue"] if piece.kind == "turret"]
    layout.enemy_orders = raids(layout.pieces["red"][1:], turrets)
    return layout


def solve(reference: Reference) -> Plan:
    """Guards are sent to one outpost or another, alone or in pairs, and the best sharing is then varied."""
    view = reference.view
    turrets = [building for building in view.buildings if building.kind.name == "turret"]
    reference.expected = raids(view.enemies, turrets)
    changes = [
        in_round(1, {"move": ids(squad), "to": [*at(turret)]})
        for unit in view.units
        for squad in ([unit], nearest_first(view.units, at(unit))[:2])
        for turret in nearest_first(turrets, at(unit))[:3]
    ]
    return polished(reference, refined(reference, [], changes, len(changes)), 700)


DRILL = Drill(
    name="outposts",
    skill="attention",
    about="Seven outposts are raided at once: shift their guards to where they tip the fight.",
    goal="Destroy more than you lose. Every enemy unit will now attack_move to the nearest of your turrets. "
    "There it stands idle, and does what idle units do.",
    rounds=2,
    round_seconds=8,
    scoring=Scoring(destroyed="whole", lost="whole"),
    margin=600,
    lay_out=lay_out,
    solve=solve,
)
