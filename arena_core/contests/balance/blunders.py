"""Watching a commander's side for play that a spectator would call broken."""

from collections import Counter
from typing import Final

from arena_core.sim import things
from arena_core.sim.scale import SCRAP
from arena_core.sim.things import Thing
from arena_core.sim.world import Side

BLUNDERS: Final = (
    "stuck units",
    "idle harvesters",
    "walled-in producers",
    "dithering armies",
    "hoards of scrap",
)
STUCK, IDLE, WALLED, DITHERING, HOARD = BLUNDERS
PATIENCE: Final = 300  # ticks that a state must last
HOARDED: Final = 2000  # scrap
OPEN_GROUND: Final = 40  # tiles that a new unit must be able to reach
ARMY: Final = 5  # units
FAR: Final = 100  # squared tiles to a goal that counts as a journey
REVERSALS: Final = 3  # in a minute, with no fighting between them
MINUTE: Final = 600


class Watch:
    """Shown a side every few seconds. Each unit, producer or spell counts once."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._found: set[tuple[str, int]] = set()
        self._since: dict[tuple[str, int], tuple[object, int]] = {}
        self._headings: dict[int, tuple[int, int]] = {}
        self._reversals: dict[int, list[int]] = {}
        self._built = 0

    def counts(self) -> Counter[str]:
        return Counter(blunder for blunder, _ in self._found)

    def look(self) -> None:
        side = self._side
        tick = side.world.tick
        states: dict[tuple[str, int], object] = {}
        for unit in side.units:
            if unit.kind.mines and unit.order == things.IDLE and self._could_mine(unit):
                states[IDLE, unit.id] = True
            elif self._should_move(unit):
                states[STUCK, unit.id] = unit.x, unit.y, unit.load
        room = len(side.units) < side.world.rules.economy.unit_cap * 9 // 10
        if side.scrap >= HOARDED * SCRAP and side.bases and room:
            states[HOARD, 0] = True
        before = self._since
        self._since = {
            key: before[key] if key in before and before[key][0] == state else (state, tick)
            for key, state in states.items()
        }
        for (blunder, number), (_, since) in self._since.items():
            if tick - since >= PATIENCE:
                self._found.add((blunder, number or since))
        if sum(self._dithers(unit) for unit in side.units if unit.kind.in_army) >= ARMY:
            self._found.add((DITHERING, tick))
            self._reversals.clear()
        if side.buildings and side.buildings[-1].id != self._built:
            self._built = side.buildings[-1].id
            self._found |= {
                (WALLED, base.id) for base in side.bases if base.kind.makes and self._is_walled(base)
            }

    def _could_mine(self, unit: Thing) -> bool:
        region = unit.gait.region
        return any(ore and region[tile] == region[unit.tile] for tile, ore in self._side.known_ore.items())

    def _should_move(self, unit: Thing) -> bool:
        if unit.order in (things.IDLE, things.ABOARD) or (unit.kind.repair and unit.partner is not None):
            return False
        if unit.order == things.HARVEST:
            # One that shelters from a raid stands still on purpose.
            return not unit.in_shelter and any(base.kind.drop_off for base in self._side.bases)
        return self._side.world.tick - self._fought_at(unit) > PATIENCE // 3

    def _fought_at(self, unit: Thing) -> int:
        return max(unit.fired_at, unit.hit_at, unit.march.fought_at if unit.march else unit.hit_at)

    def _dithers(self, unit: Thing) -> bool:
        board, tick = self._side.board, self._side.world.tick
        if unit.order == things.IDLE:
            self._headings.pop(unit.id, None)  # It got there, so its next journey undoes nothing.
        if unit.order == things.IDLE or board.apart(unit.tile, unit.post) < FAR:
            return False
        (x, y), (goal_x, goal_y) = board.xy(unit.tile), board.xy(unit.post)
        was_x, was_y = self._headings.get(unit.id, (0, 0))
        self._headings[unit.id] = goal_x - x, goal_y - y
        if (goal_x - x) * was_x + (goal_y - y) * was_y >= 0:
            return False
        since = max(tick - MINUTE, self._fought_at(unit))
        self._reversals[unit.id] = [when for when in self._reversals.get(unit.id, []) if when > since] + [
            tick
        ]
        return len(self._reversals[unit.id]) >= REVERSALS

    def _is_walled(self, producer: Thing) -> bool:
        side = self._side
        links = side.board.gaits["tracks"].links
        reached = list(producer.tiles or [producer.tile])
        for tile in reached:
            reached += [near for near in links[tile] if not side.blocked[near] and near not in reached]
            if len(reached) >= OPEN_GROUND:
                return False
        return True
