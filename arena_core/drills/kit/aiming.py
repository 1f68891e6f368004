"""Where the hammer destroys most."""

from collections import Counter
from collections.abc import Iterable
from math import dist
from typing import Final

from arena_core.drills.kit.geometry import Point, rounded
from arena_core.drills.kit.plans import Orders
from arena_core.maps.model import Tile, square
from arena_core.sim.scale import HP
from arena_core.view.model import Enemy, View

HAMMER: Final = "hammer"
SLACK: Final = 0.3  # tiles, for where on its tile a unit stands


def best_strike(view: View, targets: Iterable[tuple[Enemy, Point]]) -> tuple[float, Orders]:
    """The cost that it destroys and its order, given where each enemy unit will be when it lands."""
    rule, worth = view.rules.calldowns[HAMMER], Counter[Tile]()
    reach = int(rule.radius) + 1
    for enemy, point in targets:
        x, y = rounded(point)
        if enemy.kind.hp * enemy.hp <= rule.to_units * HP * 100:
            for tile in square(x - reach, y - reach, 2 * reach + 1):
                if (gap := dist(tile, point)) <= rule.radius - SLACK and not view.map.off_map(*tile):
                    worth[tile] += enemy.kind.cost - round(gap * gap)  # Of two alike, the better centred.
    return next(
        ((cost, [{"calldown": HAMMER, "at": [*tile]}]) for tile, cost in worth.most_common(1)), (0, [])
    )
