"""Where those that are missing from four camps have got to."""

from collections.abc import Iterator
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER, Target, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import along, rounded
from arena_core.drills.kit.layout import Layout
from arena_core.drills.kit.muster import Muster
from arena_core.drills.kit.plans import Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND

ROUND, STRIKES, SIZE, LEAVING, STAYING = 5, 4, 48, 50, 14
APART = 5  # tiles between those that stay, so that the camps are not worth striking for them alone
KINDS = ["trooper", "stinger", *["flak-crawler", "lancer"] * 2, "hornet"]
CAMPS = {(0, 23): (1, 0), (47, 24): (-1, 0), (24, 0): (0, 1), (23, 47): (0, -1)}  # a radar, and the way out


def _landings(rules: Rules) -> list[float]:
    return [rules.calldowns[HAMMER].warning + ROUND * number for number in range(1, STRIKES + 1)]


def _way_out(tile: Tile) -> Tile:
    return CAMPS[min(CAMPS, key=lambda radar: dist(radar, tile))]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, SIZE)
    layout.ready = {HAMMER: ROUND * TICKS_PER_SECOND}
    for radar in CAMPS:
        layout.add("blue", "radar", radar)
        layout.strikes.append((HAMMER, *radar, (ROUND + 2) * TICKS_PER_SECOND))

    def camper(kind: str) -> Target:
        """In a radar's sight, and too far off to shoot it."""
        (x, y), (dx, dy) = rng.choice(list(CAMPS.items()))
        while True:
            ahead, aside = rng.randint(1, 12), rng.randint(-12, 12)
            if 6.5 < dist((ahead, aside), (0, 0)) <= 12.3:
                return Target(kind, (x + dx * ahead + dy * aside, y + dy * ahead + dx * aside), (dx, dy))

    def draw(near: Tile, seconds: float) -> Target | None:
        kind, (radar, way) = rng.choice(KINDS), rng.choice(list(CAMPS.items()))
        target = Target(kind, rounded(along(near, way, -rules.units[kind].speed * seconds)), way)
        gone = all(dist(target.place(rules, SIZE, ROUND), other) > 14.5 for other in CAMPS)
        return (
            target if 6.5 < dist(target.tile, radar) <= 12.3 and gone and layout.holds(target.tile) else None
        )

    def spot() -> Tile:
        return rounded(camper(rng.choice(KINDS)).place(rules, SIZE, rng.choice(_landings(rules)[:2])))

    Muster(layout, _landings(rules), spot, draw, company=2).march(LEAVING, changes=70)
    staying: list[Target] = []
    for target in (camper(rng.choice(KINDS)) for _ in range(5 * STAYING)):
        if len(staying) < STAYING and all(dist(target.tile, other.tile) > APART for other in staying):
            staying.append(target)
    layout.hold([layout.add("red", target.kind, target.tile) for target in staying])
    return layout


def solve(reference: Reference) -> Iterator[Orders]:
    yield []
    view = reference.view
    present = {enemy.id for enemy in view.enemies}
    targets = [
        Target(enemy.kind.name, at(enemy), (0, 0) if enemy.id in present else _way_out(at(enemy)))
        for enemy in reference.views[0].enemies
    ]
    yield from best_strikes(view, targets, _landings(view.rules))


DRILL = Drill(
    name="roll-call",
    skill="memory",
    about="Aim four strikes into the fog, going by who is missing from four camps.",
    goal="You can call the hammer in rounds 2 to 5, and its damage adds up. Your radars watch four camps, and"
    " will be destroyed during round 2. Some enemy units will now leave, and be out of sight by round 2. Each"
    " keeps to its row (from the west or east camp) or its column (from the north or south), and crosses to"
    " the far edge of the map at its own speed. The others will not move.",
    rounds=1 + STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
    fog=True,
)
