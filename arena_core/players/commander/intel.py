"""What the commander remembers of the enemy's units."""

from typing import Final

from arena_core.players.commander.ground import within
from arena_core.sim.events import Event
from arena_core.view.model import Enemy, Tile, View

FORGET: Final = 3000  # ticks after which a unit that has not been seen again no longer counts
FRESH: Final = 150  # and for which it is taken to be where it was
AT_WORK: Final = 300  # and for which a harvester is
PARKED: Final = 40  # ticks on one tile


class Sighting:
    def __init__(self, enemy: Enemy, tick: int) -> None:
        self.enemy: Enemy = enemy
        self.tick: int = tick
        self.moved_at: int = tick


class Intel:
    def __init__(self) -> None:
        self._seen: dict[int, Sighting] = {}
        self._miners: dict[int, tuple[Enemy, int]] = {}  # each as last seen, and when
        self.met = 0  # the cost of every armed unit that it has seen, living or dead
        self.army: list[Enemy] = []  # every armed unit that is thought to be alive
        self.dangers: list[Enemy] = []  # armed units and buildings whose place is known
        self.parked: list[Enemy] = []  # armed units in sight that are standing still
        self.vitals: list[Enemy] = []  # the units that keep the enemy in the battle, as last seen

    def hear(self, news: list[Event]) -> None:
        for event in news:
            if event.what == "killed":
                self._seen.pop(event.id, None)
                self._miners.pop(event.id, None)

    def look(self, view: View) -> None:
        tick = view.tick
        for enemy in view.enemies:
            if enemy.kind.armed or enemy.kind.vital:
                self._note(enemy, tick)
            elif enemy.kind.mines:
                self._miners[enemy.id] = enemy, tick
        self.army, self.parked, self.vitals = [], [], []
        self.dangers = [building for building in view.enemy_buildings if building.kind.armed]
        for sighting in list(self._seen.values()):
            enemy, age = sighting.enemy, tick - sighting.tick
            if age > FORGET and not enemy.kind.vital:
                del self._seen[enemy.id]
                continue
            self.army.append(enemy)
            if not age and tick - sighting.moved_at >= PARKED:
                self.parked.append(enemy)
            if age <= FRESH or enemy.kind.vital:
                if not age or not view.sight.covers(enemy.x, enemy.y):
                    self.dangers.append(enemy)
                    if enemy.kind.vital:
                        self.vitals.append(enemy)
                elif enemy.kind.vital:
                    del self._seen[enemy.id]

    def _note(self, enemy: Enemy, tick: int) -> None:
        sighting = self._seen.get(enemy.id)
        if sighting is None:
            self._seen[enemy.id] = Sighting(enemy, tick)
            self.met += enemy.kind.cost
            return
        if enemy.x != sighting.enemy.x or enemy.y != sighting.enemy.y:
            sighting.moved_at = tick
        sighting.enemy, sighting.tick = enemy, tick

    def miners(self, tick: int) -> list[Enemy]:
        """The harvesters that it has seen lately."""
        return [miner for miner, seen in self._miners.values() if tick - seen <= AT_WORK]

    def near(self, tile: Tile, radius: int) -> list[Enemy]:
        return within(self.dangers, tile, radius)
