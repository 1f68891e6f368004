"""Many alarms at once, of which some are false."""

from collections.abc import Sequence
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.errands import BEATS, Fire, Ground, best_errands
from arena_core.drills.kit.geometry import around, disc, nearest_first, toward
from arena_core.drills.kit.layout import Layout, Unfit
from arena_core.drills.kit.plans import EnemyOrder, Placed, Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import View

ROUND, GUARD, GUARDS, STRIKES = 5, "trooper", 14, 18
RAIDERS = ["stinger"] * 10 + ["flak-crawler"] * 2
SCORING = Scoring(uplinks=100, lost="health")


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, 46)
    layout.add_uplinks(8, gap=8)
    # The raids come on one side, and the empty Uplinks are on the other, so that guards must shift along.
    front = around(layout.centre, 20, rng.random())
    links = sorted(layout.uplinks, key=lambda link: dist(link, front) + rng.uniform(0, 14))
    posts = links[: GUARDS - 2] + rng.sample(links[:6], 2)
    guards = [
        layout.add("blue", GUARD, around(link, 1, rng.random()), health=rng.randint(15, 40)) for link in posts
    ]
    for kind, guard in zip(rng.sample(RAIDERS, len(RAIDERS)), guards, strict=False):
        spots = [layout.spot(map(at, guards), 7, edge=0) for _ in range(40)]
        plain = [spot for spot in spots if _is_plain(spot, guards)]
        if not plain:
            raise Unfit
        layout.add("red", kind, min(plain, key=lambda spot: dist(spot, at(guard))))
    for link in rng.sample(links[3:] * 2, STRIKES):
        x, y = layout.clamped(around(link, rng.choice([1, 2, 3, 5]), rng.random()))
        lands = rng.choice([3, 4, 6, 7, 8, 9, 9]) * TICKS_PER_SECOND
        layout.strikes.append((rng.choice([HAMMER] * 5 + ["emp"]), x, y, lands))
    layout.enemy_orders = _advances(layout.pieces["red"][1:], guards)
    return layout


def _is_plain(spot: Tile, guards: Sequence[Placed]) -> bool:
    """Whether one guard is clearly the nearest."""
    nearest, second, *_ = sorted(dist(spot, at(guard)) for guard in guards)
    return second - nearest >= 0.9


def _advances(enemies: Sequence[Placed], guards: Sequence[Placed]) -> list[EnemyOrder]:
    return [EnemyOrder("attack_move", [at(e)], at(nearest_first(guards, at(e))[0])) for e in enemies]


def _fire(view: View) -> Fire:
    """As if each raider drove straight to its goal, and stayed there."""
    fire: list[dict[Tile, float]] = [{} for _ in range(2 * ROUND * BEATS)]
    for enemy, advance in zip(view.enemies, _advances(view.enemies, view.units), strict=True):
        raider = view.rules.units[enemy.kind.name]
        for weapon in (weapon for weapon in raider.weapons.values() if "ground" in weapon.hits):
            for beat, harm in enumerate(fire, 1):
                driven = min(raider.speed * beat / BEATS, dist(at(enemy), advance.to))
                for tile in disc(toward(at(enemy), advance.to, driven), weapon.range + 1):
                    harm[tile] = harm.get(tile, 0) + weapon.dps / BEATS
    for strike in view.strikes:
        rule, harm = view.rules.calldowns[strike.kind], fire[strike.lands * BEATS // TICKS_PER_SECOND - 1]
        for tile in disc(at(strike), rule.radius + 0.2):
            harm[tile] = harm.get(tile, 0) + rule.to_units
    return fire


def solve(reference: Reference) -> Plan:
    view = reference.view
    reference.expected = _advances(view.enemies, view.units)
    return best_errands(reference, SCORING, Ground(view.board, view.rules, _fire(view)), trials=120)


DRILL = Drill(
    name="alarms",
    skill="attention",
    about="Shift fourteen guards among sixteen Uplinks through strikes and raids, some harmless.",
    goal="Have a unit at as many Uplinks as you can at the end, and lose as little health as you can. "
    "Enemies at an Uplink do not matter. The strikes in STRIKES are on their way, and every enemy unit "
    "will now attack_move to where the nearest of your troopers stands.",
    rounds=2,
    round_seconds=ROUND,
    scoring=SCORING,
    margin=300,
    lay_out=lay_out,
    solve=solve,
)
