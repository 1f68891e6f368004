"""Where units that were seen twice will cross in the fog."""

from collections.abc import Iterator
from functools import partial
from math import dist
from random import Random

from arena_core.drills.kit.aiming import HAMMER, Target, best_strikes
from arena_core.drills.kit.drill import Drill
from arena_core.drills.kit.geometry import COMPASS, along, rounded
from arena_core.drills.kit.layout import HQ_REACH, Layout
from arena_core.drills.kit.muster import Muster
from arena_core.drills.kit.plans import Orders, at
from arena_core.drills.kit.reference import Reference
from arena_core.maps.model import Tile
from arena_core.rules.model import Rules
from arena_core.staged.model import Scoring
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Enemy

ROUND, STRIKES, SIZE, ARMY = 5, 4, 46, 56
KINDS = ["trooper", "stinger", *["flak-crawler", "lancer"] * 3, "hornet"]
RADARS = [(x, y) for x in (7, 23, 38) for y in (7, 23, 38)]


def _landings(rules: Rules) -> list[float]:
    return [rules.calldowns[HAMMER].warning + ROUND * number for number in range(1, STRIKES + 1)]


def lay_out(rng: Random, rules: Rules) -> Layout:
    layout = Layout(rng, rules, SIZE)
    layout.ready = {HAMMER: ROUND * TICKS_PER_SECOND}
    for x, y in RADARS:
        layout.add("blue", "radar", (x, y))
        layout.strikes.append((HAMMER, x, y, (ROUND + 2) * TICKS_PER_SECOND))

    def draw(near: Tile, seconds: float) -> Target | None:
        kind, heading = rng.choice(KINDS), rng.choice(COMPASS)
        target = Target(kind, rounded(along(near, heading, -rules.units[kind].speed * seconds)), heading)
        return target if layout.holds(target.tile) and _has_clear_way(layout, target) else None

    Muster(layout, _landings(rules), partial(layout.spot, edge=13), draw, company=1).march(ARMY, changes=90)
    return layout


def _has_clear_way(layout: Layout, target: Target) -> bool:
    """No building turns it aside, and no HQ shoots at it."""
    (x, y), (dx, dy), end = target.tile, target.heading, target.end(SIZE)
    way = [(x + dx * step, y + dy * step) for step in range(max(abs(end[0] - x), abs(end[1] - y)) + 1)]
    grazed = {(x + across, y + down) for x, y in way[:20] for across, down in ((0, 0), (dx, 0), (0, dy))}
    far = dist(end, layout.home) >= HQ_REACH and dist(end, layout.mirror(layout.home)) >= 5
    return far and grazed.isdisjoint(RADARS)


def solve(reference: Reference) -> Iterator[Orders]:
    yield []
    view = reference.view
    later = {enemy.id: at(enemy) for enemy in view.enemies}

    def followed(enemy: Enemy) -> Target:
        ways = (Target(enemy.kind.name, at(enemy), heading) for heading in COMPASS)
        return min(ways, key=lambda way: dist(way.place(view.rules, SIZE, ROUND), later[enemy.id]))

    targets = [followed(enemy) for enemy in reference.views[0].enemies if enemy.id in later]
    yield from best_strikes(view, targets, _landings(view.rules))


DRILL = Drill(
    name="dead-reckoning",
    skill="memory",
    about="Strike four times where units that you saw rounds ago will cross in the fog.",
    goal="You can call the hammer in rounds 2 to 5, and its damage adds up. Your radars will be destroyed"
    " during round 2. Every enemy unit will now move at its own speed along a row, a column or a "
    "diagonal, to the edge of the map.",
    rounds=1 + STRIKES,
    round_seconds=ROUND,
    scoring=Scoring(destroyed="whole"),
    margin=1200,
    lay_out=lay_out,
    solve=solve,
    verbs=("calldown",),
    fog=True,
)
