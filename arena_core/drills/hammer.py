"""When and where to strike two wounded columns that march through each other."""

from random import Random

from arena_core.drills.kit.aiming import HAMMER, Target, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.muster import Muster
from arena_core.drills.kit.plans import Plan, at
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring

ROUND, STRIKES, SIZE, BAND, ARMY = 5, 5, 60, 14, 72
KINDS = [  # with the blows that each is left needing
    *[("trooper", 1), ("stinger", 1), ("flak-crawler", 2), ("mastodon", 2)],
    *[("lancer", 2), ("hornet", 2), ("hornet", 3), ("mastodon", 3)] * 2,
]


def _landings(rules: Rules) -> list[float]:
    return [rules.calldowns[HAMMER].warning + ROUND * number for number in range(STRIKES)]


def _heading(x: int) -> Tile:
    return (1, 0) if x < SIZE // 2 else (-1, 0)


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout, north = Layout(rng, rules, SIZE), rng.randint(12, 48 - BAND)
    layout.ready = {HAMMER: 0}

    def spot() -> Tile:
        return rng.randint(14, 45), north + rng.randrange(BAND)

    def draw(near: Tile, seconds: float) -> Target | None:
        (kind, blows), way = rng.choice(KINDS), rng.choice([1, -1])
        unit, left = rules.units[kind], rules.calldowns[HAMMER].to_units * (blows - rng.uniform(0.15, 0.8))
        x, health = round(near[0] - way * unit.speed * seconds), min(100, round(100 * left / unit.hp))
        return Target(kind, (x, near[1]), (way, 0), health) if _heading(x) == (way, 0) else None

    Muster(layout, _landings(rules), spot, draw, company=3).march(ARMY, changes=50)
    return layout


def solve(reference: Reference) -> Plan:
    view = reference.view
    targets = [Target(enemy.kind.name, at(enemy), _heading(enemy.x), enemy.hp) for enemy in view.enemies]
    return best_strikes(view, targets, _landings(view.rules))


DRILL = Drill(
    name="hammer",
    skill="tactics",
    about="Aim five strikes at two wounded columns that march through each other at different speeds.",
    goal="You can call the hammer in each of the five rounds, and its damage adds up. Every enemy unit with x"
    " under 30 will now move due east, and every other due west, to the edge of the map, each at its own"
    " speed.",
    rounds=STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
)
