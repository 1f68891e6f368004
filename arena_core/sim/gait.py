"""Where one way of moving can go on a map, and the way there. Terrain only, so nothing here goes stale."""

from heapq import heappop, heappush
from threading import Lock
from typing import Final

CELL: Final = 6  # routes lead to a square of this many tiles; a unit finds the rest of the way itself
# Tiles' worth of routes kept for each gait: on the largest map, one for each unit of two full armies.
ROUTE_BUDGET: Final = 20_000_000
UNREACHED: Final = 2_000_000_000
STEPS: Final = ((1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1))


class Gait:
    def __init__(self, width: int, speeds: list[int]) -> None:
        self.width: int = width
        self.height: int = len(speeds) // width
        self.speeds: list[int] = speeds  # in percent, by tile
        self.links: list[list[int]] = [self._links(tile) for tile in range(len(speeds))]
        self.steps: list[int] = [0, 0] + [dy * width + dx for dx, dy in STEPS]  # unknown, none, and each
        self.ways: dict[int, int] = {step: way for way, step in enumerate(self.steps)}
        self.region: list[int] = [0] * len(speeds)  # 0 where impassable
        self.regions: list[list[int]] = [[]]
        for tile, speed in enumerate(speeds):
            if speed and not self.region[tile]:
                self._label(tile)
        # A region's nearest tile to one outside it is always on its edge.
        self._edges: list[list[int]] = [
            [tile for tile in tiles if len(self.links[tile]) < len(STEPS)] for tiles in self.regions
        ]
        self._nearest: dict[int, int] = {}
        self._heads: dict[int, int] = {}
        self._routes: dict[int, Route] = {}

    def _links(self, tile: int) -> list[int]:
        """The tiles one step away. No step cuts an impassable corner."""
        width, speeds = self.width, self.speeds
        if not speeds[tile]:
            return []
        x, y = tile % width, tile // width
        return [
            tile + dy * width + dx
            for dx, dy in STEPS
            if 0 <= x + dx < width
            and 0 <= y + dy < self.height
            and speeds[tile + dx]
            and speeds[tile + dy * width]
            and speeds[tile + dy * width + dx]
        ]

    def _label(self, first: int) -> None:
        number = len(self.regions)
        tiles = [first]
        self.region[first] = number
        for tile in tiles:
            for near in self.links[tile]:
                if not self.region[near]:
                    self.region[near] = number
                    tiles.append(near)
        self.regions.append(tiles)

    def nearest(self, goal: int, region: int = 0) -> int:
        """The tile of this region that is nearest to `goal`; with no region, any passable tile."""
        found = self.region[goal]
        if found and (found == region or not region):
            return goal
        size, width = len(self.speeds), self.width
        best = self._nearest.get(region * size + goal, -1)
        if best < 0:
            x, y = goal % width, goal // width
            least = UNREACHED
            best = goal
            for tiles in [self._edges[region]] if region else self._edges:
                for tile in tiles:
                    dx, dy = tile % width - x, tile // width - y
                    if dx * dx + dy * dy < least:
                        least, best = dx * dx + dy * dy, tile
            self._nearest[region * size + goal] = best
        return best

    def route(self, goal: int) -> "Route":
        """Leads to the part of `goal`'s cell from which `goal` is reached without leaving the cell."""
        route = self._routes.get(self._heads.get(goal, -1))
        if route is None:
            ends = self._patch(goal)
            self._heads.update(dict.fromkeys(ends, ends[0]))
            route = self._routes.get(ends[0])
            if route is None:
                if len(self._routes) * len(self.speeds) > ROUTE_BUDGET:
                    self._routes.clear()
                route = self._routes[ends[0]] = Route(self, ends)
        return route

    def _patch(self, goal: int) -> list[int]:
        width = self.width
        column, row = goal % width // CELL, goal // width // CELL
        tiles, met = [goal], {goal}
        for tile in tiles:
            for near in self.links[tile]:
                if near not in met:
                    met.add(near)
                    if near % width // CELL == column and near // width // CELL == row:
                        tiles.append(near)
        return sorted(tiles)


class Route:
    """A flow field, spread only as far as it has been asked about; how far that is changes no answer."""

    def __init__(self, gait: Gait, ends: list[int]) -> None:
        size = len(gait.speeds)
        self._gait: Gait = gait
        self._costs: dict[int, int] = dict.fromkeys(ends, 0)  # of the frontier alone, to keep a route small
        self._ways = bytearray(size)  # from each tile to the one after it, as in `Gait.steps`; 0 if unknown
        self._frontier: list[int] = [tile * size + tile for tile in ends]  # cost, tile and the tile after it
        self._lock = Lock()  # battles and films on different threads share a map's routes

    def after(self, tile: int) -> int:
        """The next tile on the way; `tile` itself at the end, or where there is no way."""
        if not self._ways[tile]:
            with self._lock:
                self._spread_to(tile)
        way: int = self._ways[tile]
        return tile + self._gait.steps[way]

    def _spread_to(self, wanted: int) -> None:
        costs, ways, frontier, way_of = self._costs, self._ways, self._frontier, self._gait.ways
        links, speeds, width = self._gait.links, self._gait.speeds, self._gait.width
        size = len(speeds)
        while frontier and not ways[wanted]:
            entry: int = heappop(frontier)
            tile = entry // size % size
            if ways[tile]:
                continue
            ways[tile] = way_of[entry % size - tile]
            so_far = costs.pop(tile)
            straight, diagonal = so_far + 10_000 // speeds[tile], so_far + 14_142 // speeds[tile]
            for near in links[tile]:
                if not ways[near]:
                    known = costs.get(near, UNREACHED)
                    if straight < known:
                        gap = near - tile if near > tile else tile - near
                        cost = straight if gap == 1 or gap == width else diagonal
                        if cost < known:
                            costs[near] = cost
                            heappush(frontier, (cost * size + near) * size + tile)
