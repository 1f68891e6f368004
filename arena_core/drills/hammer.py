"""When and where to strike a wounded army on the march."""

from functools import partial
from random import Random

from arena_core.drills.kit.aiming import HAMMER, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, STRIKES, ARMY, BAND = 5, 3, 44, 22
KINDS = ["mastodon", "mastodon", "lancer", "lancer", "hornet", "hornet", "flak-crawler", "stinger", "trooper"]
BLOWS = [(0.4, 0.9), (1.15, 1.85), (1.15, 1.85), (2.15, 2.85)]  # health in hammers, never near a whole number


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, rule = Layout(rng, rules, 60), rules.calldowns[HAMMER]
    layout.ready = {HAMMER: 0}
    west, north = rng.randint(15, 26), rng.randint(8, 50 - BAND)
    for kind in rng.choices(KINDS, k=ARMY):
        unit = rules.units[kind]
        # The fast start behind, so that the army is thickest about when the strikes land.
        x = west + rng.uniform(0, 14) - unit.speed * 6
        left = rule.to_units * rng.uniform(*rng.choice([b for b in BLOWS if b[0] * rule.to_units < unit.hp]))
        tile = round(x), north + rng.randrange(BAND)
        piece = layout.add("red", kind, tile, min(100, round(100 * left / unit.hp)))
        layout.enemy_orders.append(EnemyOrder("move", [at(piece)], (layout.size - 1, piece.y)))
    return layout


def solve(reference: Reference, greedy: bool = False) -> Plan:
    view = reference.view
    landings = [view.rules.calldowns[HAMMER].warning + ROUND * number for number in range(STRIKES)]
    places = [
        [(enemy.x + view.rules.units[enemy.kind.name].speed * seconds, enemy.y) for enemy in view.enemies]
        for seconds in landings
    ]
    return best_strikes(view, view.enemies, places, greedy)


DRILL = Drill(
    name="hammer",
    skill="tactics",
    about="Aim three strikes at a wounded army whose units march at different speeds.",
    goal="You can call the hammer in each of the three rounds, and its damage adds up. Every enemy unit will"
    " now move due east, to the edge of the map, each at its own speed.",
    rounds=STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    obvious=partial(solve, greedy=True),
    verbs=("calldown",),
)
