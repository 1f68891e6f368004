"""Which camps are still worth a strike, going by who has been seen to leave."""

from collections.abc import Iterator
from functools import partial
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND

ROUND, STRIKES, CAMPS, LEAVING = 8, 3, 6, 3
KINDS = [
    "stinger",
    "rocket-squad",
    "wasp",
    "trooper",
    "mortar",
    "flak-crawler",
    "lancer",
    "hornet",
    "mastodon",
]
WEIGHTS = [1, 1, 1, 2, 0.5, 2, 2, 1.5, 1]  # most need more than one strike


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 44), rng.random()
    layout.ready = {HAMMER: ROUND * TICKS_PER_SECOND}
    layout.add("blue", "radar", around(layout.centre, 0, 0))
    for place in range(CAMPS):
        bearing = turn + place / CAMPS
        camp, radar = around(layout.centre, 17, bearing), around(layout.centre, 18, bearing + 1 / 12)
        layout.strikes.append((HAMMER, *at(layout.add("blue", "radar", radar)), 2 * TICKS_PER_SECOND))
        pieces = [
            layout.add("red", kind, around(camp, rng.uniform(0, 3), rng.random()))
            for kind in rng.choices(KINDS, WEIGHTS, k=9)
        ]
        leavers = rng.sample(pieces, LEAVING)
        layout.hold(piece for piece in pieces if piece not in leavers)
        for number, piece in enumerate(leavers):
            post = around(layout.centre, 11.5, bearing + (number - 1) / (CAMPS * LEAVING))
            layout.enemy_orders.append(EnemyOrder("move", [at(piece)], post))
    return layout


def solve(reference: Reference, greedy: bool = False) -> Iterator[Orders]:
    yield []
    enemies = list({enemy.id: enemy for view in reference.views for enemy in view.enemies}.values())
    yield from best_strikes(reference.view, enemies, [list(map(at, enemies))] * STRIKES, greedy)


DRILL = Drill(
    name="roll-call",
    skill="memory",
    about="Aim three strikes at camps in the fog, going by who you have seen leave.",
    goal="You can call the hammer in rounds 2, 3 and 4, by when only your middle radar will be left. Its "
    "damage adds up. Some enemy units will now leave their camps, and by round 2 all those will be in "
    "its sight, where they stop. The others will not move.",
    rounds=1 + STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1500,
    lay_out=lay_out,
    solve=solve,
    obvious=partial(solve, greedy=True),
    verbs=("calldown",),
    fog=True,
)
