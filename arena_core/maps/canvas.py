"""Paints point-symmetric terrain: every stroke lands on both halves of the map."""

import math
import random
from itertools import pairwise, product

Point = tuple[float, float]

_BUMP = 4  # tiles between the peaks of the noise that roughens every edge


class Canvas:
    def __init__(self, size: int, rng: random.Random, fill: str = ".") -> None:
        self.size = size
        self._tiles = [[fill] * size for _ in range(size)]
        knots = range(size // _BUMP + 2)
        heights = [[2 * rng.random() - 1 for _ in knots] for _ in knots]
        self._noise = [[_smooth(heights, x, y) for x in range(size)] for y in range(size)]

    def rows(self) -> list[str]:
        return ["".join(row) for row in self._tiles]

    def put(self, x: int, y: int, symbol: str, over: str = "") -> None:
        """Paint one tile; with `over`, only if it holds one of those symbols."""
        if 0 <= x < self.size and 0 <= y < self.size and (not over or self._tiles[y][x] in over):
            self._tiles[y][x] = self._tiles[-1 - y][-1 - x] = symbol

    def square(self, x: int, y: int, size: int, symbol: str) -> None:
        for dx, dy in product(range(size), repeat=2):
            self.put(x + dx, y + dy, symbol)

    def blob(self, centre: Point, radius: float, symbol: str, over: str = "", ragged: float = 0.9) -> None:
        """A disc whose edge wanders by up to `ragged` tiles."""
        cx, cy = centre
        reach = radius + ragged
        for y in range(max(0, int(cy - reach)), min(self.size, int(cy + reach) + 1)):
            for x in range(max(0, int(cx - reach)), min(self.size, int(cx + reach) + 1)):
                if math.dist((x + 0.5, y + 0.5), centre) <= radius + ragged * self._noise[y][x]:
                    self.put(x, y, symbol, over)

    def stroke(
        self, path: list[Point], width: float, symbol: str, over: str = "", ragged: float = 0.7
    ) -> None:
        """A band that follows `path`, cutting its corners."""
        for _ in range(2):
            cuts = [_between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
            path = [path[0], *cuts, path[-1]]
        for a, b in pairwise(path):
            steps = int(2 * math.dist(a, b)) + 1
            for step in range(steps):
                self.blob(_between(a, b, step / steps), width / 2, symbol, over, ragged)

    def field(self, centre: Point, tiles: int, symbol: str) -> None:
        """Exactly this many tiles, as close to `centre` as they fit."""
        cx, cy = centre
        near = product(range(int(cx) - 4, int(cx) + 5), range(int(cy) - 4, int(cy) + 5))
        for x, y in sorted(near, key=lambda at: math.dist((at[0] + 0.5, at[1] + 0.5), centre))[:tiles]:
            self.put(x, y, symbol)

    def tidy(self, symbols: str) -> None:
        """Dissolve specks and spikes of these symbols, which snag units, into what surrounds them."""
        for _, y, x in product(range(3), range(self.size // 2), range(self.size)):
            own = self._tiles[y][x]
            around = [self._at(x + dx, y + dy) or own for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
            if own in symbols and around.count(own) < 2:
                usual = max(around, key=around.count)
                if usual in symbols:
                    self.put(x, y, usual)

    def _at(self, x: int, y: int) -> str:
        return self._tiles[y][x] if 0 <= x < self.size and 0 <= y < self.size else ""


def _smooth(heights: list[list[float]], x: int, y: int) -> float:
    (column, across), (row, down) = divmod(x, _BUMP), divmod(y, _BUMP)
    top, bottom = (
        knots[column] + (knots[column + 1] - knots[column]) * across / _BUMP
        for knots in heights[row : row + 2]
    )
    return top + (bottom - top) * down / _BUMP


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
