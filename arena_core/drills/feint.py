"""Which of ten attacks are real, and which of those can be met."""

from collections.abc import Sequence
from itertools import product
from random import Random

from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import around, groups, nearest_first
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at, ids, in_round, merged
from arena_core.drills.kit.reference import Reference
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND = 7
OUTPOSTS = ["tech-lab", "airpad", "fab-plant", "assembly-bay", "depot"]
RAIDERS = ["stinger", "rocket-squad", "wasp"]
# Each attack's harmless escort, its raiders, and the share of the outpost's health that they would take.
ATTACKS = [(5, 0, 0), (2, 1, 0.7), (0, 2, 0.7), (0, 3, 0.7), (0, 3, 0.7), (1, 2, 0.7)]
ATTACKS += [(0, 1, 1.3), (1, 1, 1.3), (0, 2, 1.3), (0, 2, 1.4)]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, turn = Layout(rng, rules, 52), rng.random()
    for _ in range(3):
        layout.add("blue", "lancer", around(layout.centre, 0, 0), rng.randint(45, 80))
    for place, (escort, raiders, share) in enumerate(rng.sample(ATTACKS, len(ATTACKS))):
        bearing, (outpost, raider, health) = turn + place / len(ATTACKS), _attack(rng, rules, raiders, share)
        layout.add("blue", outpost, around(layout.centre, 13, bearing), health)
        kinds = [raider] * raiders + rng.choices(["flak-crawler", "raptor"], k=escort)
        layout.add_squad("red", kinds, around(layout.centre, 20, bearing))
    outposts = [piece for piece in layout.pieces["blue"] if piece.kind in OUTPOSTS]
    layout.enemy_orders = _attacks(layout.pieces["red"][1:], outposts)
    return layout


def _attack(rng: Random, rules: Rules, raiders: int, share: float) -> tuple[str, str, int]:
    """An outpost, a kind of raider, and the health of which that many would take this share."""
    fitting = []
    for outpost, raider in product(OUTPOSTS, RAIDERS):
        (weapon,) = rules.units[raider].weapons.values()
        harm = raiders * weapon.dps * (2 * ROUND - 2) * rules.damage[weapon.damage]["structure"] / 100
        health = round(100 * harm / share / rules.buildings[outpost].hp) if share else rng.randint(10, 30)
        fitting += [(outpost, raider, health)] if health <= 100 else []
    return rng.choice(fitting)


def _attacks(enemies: Sequence[Placed], outposts: Sequence[Placed]) -> list[EnemyOrder]:
    return [EnemyOrder("attack_move", [at(e)], at(nearest_first(outposts, at(e))[0])) for e in enemies]


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = _attacks(view.enemies, [b for b in view.buildings if b.kind.name in OUTPOSTS])
    raiders = [[enemy for enemy in party if enemy.kind.hits_ground] for party in groups(view.enemies)]
    targets = [ids(party)[0] for party in raiders if party]
    first = [[in_round(1, {"attack": [unit], "target": t}) for t in targets] for unit in ids(view.units)]
    second = [
        [
            in_round(2, {"move": ids([unit]), "to": [*at(unit)]}),
            *(in_round(2, {"attack": ids([unit]), "target": target}) for target in targets),
        ]
        for unit in view.units
    ]
    # A unit that draws fire may have to fall back to live, so each first order is also tried with that.
    both = [
        [*plans, *(merged([plan, later[0]]) for plan in plans)]
        for plans, later in zip(first, second, strict=True)
    ]
    return reference.best_of_each([*both, *second], trials=10)


DRILL = Drill(
    name="feint",
    skill="attention",
    about="Ten attacks come at once, and most will fail: meet those that matter with three units.",
    goal="Lose as little as you can. Every enemy unit will now attack_move to the nearest of your buildings."
    " It turns on a unit of yours that it can hit within its range plus 1.5, but may take 2 s to notice.",
    rounds=2,
    round_seconds=ROUND,
    scoring=Scoring(lost="whole"),
    margin=500,
    lay_out=lay_out,
    solve=solve,
)
