"""A rating table laid out for the site: its intervals, and its players by rating and cost."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from arena_core.analysis.ratings import Row, Table
from arena_core.records.identity import Identity, marked
from arena_core.records.schema import SeatKind
from arena_core.text import dollars

TOP, BOTTOM = 14, 334
FREE_X, UNKNOWN_X = 70, 880
PRICED_X: Final = (300, 800)
LINE: Final = 15  # between two labels
LABEL_WIDTH: Final = 220


class Dot(NamedTuple):
    player: str
    x: int
    y: int
    low: int
    high: int
    label_x: int
    label_y: int


class Placing(NamedTuple):
    player: str
    kind: SeatKind
    rating: float
    low: float
    high: float
    cost_per_battle: float | None


class CostChart:
    """Cost runs on a logarithmic axis, between a column for free players and one for unknown prices."""

    def __init__(self, rows: Sequence[Row | Placing], steps: Sequence[int]) -> None:
        """The rows run from the highest down. `steps` are the gaps that the lines across may have."""
        self.rows = rows
        low, high = min(row.low for row in rows), max(row.high for row in rows)
        self._step = next(step for step in steps if (high - low) / step <= 7)
        self._low = math.floor(low / self._step) * self._step
        self._high = (math.floor(high / self._step) + 1) * self._step
        powers = [math.log10(row.cost_per_battle) for row in rows if row.cost_per_battle]
        self._decades = range(math.floor(min(powers, default=-1)), math.floor(max(powers, default=0)) + 2)

    def percent(self, rating: float) -> float:
        return round(100 * (rating - self._low) / (self._high - self._low), 1)

    @staticmethod
    def name(row: Row) -> str:
        return marked(row.player, row.kind)

    @staticmethod
    def cost(amount: float | None) -> str:
        return "free" if amount == 0 else dollars(amount)

    def levels(self) -> list[tuple[int, int]]:
        return [(self._y(rating), rating) for rating in range(self._low, self._high + 1, self._step)]

    def columns(self) -> list[tuple[int, str]]:
        unknown = [None] if any(row.cost_per_battle is None for row in self.rows) else []
        costs = [0, *(10.0**power for power in self._decades), *unknown]
        return [(self._x(cost), self.cost(cost)) for cost in costs]

    def dots(self) -> list[Dot]:
        dots: list[Dot] = []
        for row in self.rows:
            x, y = self._x(row.cost_per_battle), self._y(row.rating)
            # The rows run downward, so a label only has to clear the last one near it.
            label_y = max([y + 4, *(dot.label_y + LINE for dot in dots if abs(dot.x - x) < LABEL_WIDTH)])
            # Cut in the middle, since two players may differ only in the settings at the end.
            name = Identity(row.kind, row.player).short_name
            name = name if len(name) <= 36 else f"{name[:18]}…{name[-17:]}"
            dots.append(Dot(name, x, y, self._y(row.low), self._y(row.high), x + 11, label_y))
        return dots

    def _y(self, rating: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * self.percent(rating) / 100)

    def _x(self, cost: float | None) -> int:
        if not cost:
            return UNKNOWN_X if cost is None else FREE_X
        left, right = PRICED_X
        return round(left + (right - left) * (math.log10(cost) - self._decades[0]) / (len(self._decades) - 1))


class Standings(CostChart):
    def __init__(self, table: Table) -> None:
        super().__init__(table.rows, (50, 100, 200, 500, 10**4, 10**9))
        self.table = table
