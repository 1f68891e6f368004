"""Which camp is still full, going by who has been seen to leave."""

from collections.abc import Iterator
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strike
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND

ROUND = 8
WEAK, TOUGH = ["stinger", "rocket-squad", "wasp", "trooper"], ["flak-crawler", "lancer", "raptor"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 44), rng.random()
    layout.ready = {HAMMER: ROUND * TICKS_PER_SECOND}
    layout.add("blue", "radar", around(layout.centre, 0, 0))
    # How many weak and tough units stay, and how many weak ones leave.
    for place, (weak, tough, leaving) in enumerate(
        rng.sample([(5, 0, 2), (2, 2, 4), (3, 1, 3), (1, 3, 4)], 4)
    ):
        bearing = turn + place / 4
        camp, radar = around(layout.centre, 17, bearing), around(layout.centre, 18, bearing + 1 / 12)
        layout.strikes.append((HAMMER, *at(layout.add("blue", "radar", radar)), 2 * TICKS_PER_SECOND))
        kinds = rng.choices(WEAK, k=weak + leaving) + rng.choices(TOUGH, k=tough)
        pieces = layout.add_squad("red", kinds, camp)
        leavers = rng.sample([piece for piece in pieces if piece.kind in WEAK], leaving)
        layout.hold(piece for piece in pieces if piece not in leavers)
        for number, piece in enumerate(leavers):
            post = around(layout.centre, 11.5, bearing + (number - (leaving - 1) / 2) / 15)
            layout.enemy_orders.append(EnemyOrder("move", [at(piece)], post))
    return layout


def solve(reference: Reference) -> Iterator[Orders]:
    yield []
    last_seen = {enemy.id: enemy for view in reference.views for enemy in view.enemies}
    yield best_strike(reference.view, [(enemy, at(enemy)) for enemy in last_seen.values()])[1]


DRILL = Drill(
    name="roll-call",
    skill="memory",
    about="Strike the camp that is still full, going by who you have seen leave.",
    goal="Your one hammer is ready in round 2, by when only your middle radar will be left. Some enemy units "
    "will now leave their camps, and by round 2 all those will stand in its sight. The others will not move.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=700,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
    fog=True,
)
