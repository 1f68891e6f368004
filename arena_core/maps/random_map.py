"""Draws a map from a seed, so that no model can have seen it."""

import math
import random

from arena_core.maps.canvas import Canvas, Point
from arena_core.maps.model import START_SIZE, UPLINK_SIZE, GameMap

RANDOM = "random"
SIZE = 56
_CENTRE = (SIZE / 2, SIZE / 2)
_START = (4, 48)
_BASE = (8.0, 47.0)
_SCENERY = "#T:~,"


def random_map(seed: int) -> GameMap:
    """Always playable: the places that matter are cleared of scenery and joined by roads."""
    rng = random.Random(f"map {seed}")
    canvas = Canvas(SIZE, rng)

    def near(x: float, y: float, spread: float) -> Point:
        return x + rng.uniform(-spread, spread), y + rng.uniform(-spread, spread)

    outpost = (rng.randint(8, 11), rng.randint(19, 22))
    flank = (outpost[0] + 1.0, outpost[1] + 1.0)
    home = rng.choice([near(12, 52.2, 0.6), near(3.2, 42.8, 0.6)])
    west, south = near(4.5, 32, 1.5), near(25, 51, 2)
    crystal = near(3.5, 15, 1)
    fields = [(home, 9, "$"), (west, rng.randint(6, 10), "$"), (south, rng.randint(6, 10), "$")]
    fields.append((crystal, rng.randint(7, 10), "*"))

    _paint_scenery(canvas, rng)
    canvas.blob(_BASE, 8.5, ".")
    for place in (_CENTRE, flank, *(centre for centre, _, _ in fields)):
        canvas.blob(place, 4.4, ".", ragged=0.6)
    roads = [
        [_BASE, near(15, 40, 4), near(21, 35, 4), _CENTRE],
        [_BASE, near(west[0] + 6, west[1] + 2, 2), flank],
        [_BASE, near(south[0], south[1] - 5, 2), near(37, 46, 2), (SIZE - flank[0], SIZE - flank[1])],
    ]
    for road in roads:
        canvas.stroke(road, 4, ".", over="#~", ragged=0.3)
    if rng.random() < 0.6:
        _paint_river(canvas, rng)
    canvas.tidy("." + _SCENERY)
    for road in roads:
        canvas.stroke(road, 3.6, "H", over="~", ragged=0)
    for road in (roads[0], rng.choice(roads[1:])):
        canvas.stroke(road, 2.1, "=", over=".T:,#", ragged=0)
    for centre, tiles, symbol in fields:
        canvas.field(centre, tiles, symbol)

    middle, far = SIZE // 2 - 1, SIZE - UPLINK_SIZE
    uplinks = [outpost, (middle, middle), (far - outpost[0], far - outpost[1])]
    canvas.square(*_START, START_SIZE, ".")
    for x, y in uplinks:
        canvas.square(x, y, UPLINK_SIZE, ".")
    # The seed stays out of the name and the description, which players read.
    return GameMap(
        name=RANDOM,
        about="Country that no player has seen before.",
        rows=canvas.rows(),
        start=_START,
        uplinks=uplinks,
    )


def _paint_scenery(canvas: Canvas, rng: random.Random) -> None:
    for symbol, least, most, width in ((":", 1, 5, 5), ("T", 5, 9, 4.6), ("~", 0, 2, 5.5), ("#", 7, 11, 3.8)):
        for _ in range(rng.randint(least, most)):
            canvas.stroke(_wander(rng), width, symbol, ragged=1)


def _paint_river(canvas: Canvas, rng: random.Random) -> None:
    """Between the two sides, with a ford on each flank and an island round the middle Uplink."""
    bends = [(along + (aside := rng.uniform(-1, 4)), along - aside) for along in (0, 7, 14, 21)]
    river: list[Point] = [(-6, -6), *bends, _CENTRE]
    canvas.stroke(river, 9, ".", over="#~", ragged=0.5)
    canvas.stroke(river, rng.uniform(3.4, 5), "~", ragged=0.5)
    canvas.blob(_CENTRE, 7, rng.choice("~,"), ragged=0.4)
    canvas.blob(_CENTRE, 4.4, ".", ragged=0.3)
    x, y = bends[1]
    canvas.stroke([(x - 4, y + 4), (x + 4, y - 4)], 4, ",", over="~")


def _wander(rng: random.Random) -> list[Point]:
    x, y = rng.uniform(0, SIZE), rng.uniform(0, SIZE)
    heading = rng.uniform(0, math.tau)
    path = [(x, y)]
    for _ in range(rng.randint(1, 3)):
        heading += rng.uniform(-0.8, 0.8)
        x, y = x + 3.5 * math.cos(heading), y + 3.5 * math.sin(heading)
        path.append((x, y))
    return path
