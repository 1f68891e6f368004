"""Which two of six attacks are real."""

from collections.abc import Sequence
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, nearest_first
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at, ids
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND = 7
OUTPOSTS = ["tech-lab", "airpad", "fab-plant", "assembly-bay", "depot"]
RAIDERS = ["stinger", "rocket-squad", "wasp"]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 40), rng.random()
    layout.add_squad("blue", ["lancer"] * 4, around(layout.centre, 0, 0))
    # Each attack's harmless escort, its raiders, and the share of the outpost's health that they take.
    attacks = [(7, 0, 0.0), (3, 1, 0.7), (0, 3, 0.75), (0, 1, 1.25), (1, 1, 1.25), (4, 0, 0.0)]
    for place, (escort, raiders, share) in enumerate(rng.sample(attacks, len(attacks))):
        bearing, outpost, raider = turn + place / len(attacks), rng.choice(OUTPOSTS), rng.choice(RAIDERS)
        (weapon,) = rules.units[raider].weapons.values()
        harm = raiders * weapon.dps * (2 * ROUND - 2) * rules.damage[weapon.damage]["structure"] / 100
        health = round(100 * harm / share / rules.buildings[outpost].hp) if share else rng.randint(10, 30)
        layout.add("blue", outpost, around(layout.centre, 11, bearing), min(100, health))
        kinds = [raider] * raiders + rng.choices(["flak-crawler", "raptor"], k=escort)
        layout.add_squad("red", kinds, around(layout.centre, 18, bearing))
    outposts = [piece for piece in layout.pieces["blue"] if piece.kind in OUTPOSTS]
    layout.enemy_orders = _attacks(layout.pieces["red"][1:], outposts)
    return layout


def _attacks(enemies: Sequence[Placed], outposts: Sequence[Placed]) -> list[EnemyOrder]:
    return [EnemyOrder("attack_move", [at(e)], at(nearest_first(outposts, at(e))[0])) for e in enemies]


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = _attacks(view.enemies, [b for b in view.buildings if b.kind.name in OUTPOSTS])
    raiders = [[enemy for enemy in party if enemy.kind.hits_ground] for party in groups(view.enemies)]
    return reference.best_of_each(
        [
            [[[{"attack": ids(pair), "target": ids(party)[0]}]] for party in raiders if party]
            for pair in (view.units[:2], view.units[2:])
        ]
    )


DRILL = Drill(
    name="feint",
    skill="attention",
    about="Six attacks come at once, and the big ones are harmless: meet the two that matter.",
    goal="Lose as little as you can. Every enemy unit will now attack_move to the nearest of your buildings.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(lost="whole"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
