"""What the commander remembers of the enemy's units."""

from arena_core.players.commander.ground import within
from arena_core.sim.events import Event
from arena_core.view.model import Enemy, Tile, View

FORGET = 1500  # ticks after which a unit that has not been seen again no longer counts
FRESH = 150  # and for which it is taken to be where it was


class Intel:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, Enemy]] = {}
        self.army: list[Enemy] = []  # every armed unit that is thought to be alive
        self.dangers: list[Enemy] = []  # armed units and buildings whose place is known
        self.vitals: list[Enemy] = []  # the units that keep the enemy in the battle, as last seen

    def hear(self, news: list[Event]) -> None:
        for event in news:
            if event.what == "killed":
                self._seen.pop(event.id, None)

    def look(self, view: View) -> None:
        tick = view.tick
        for enemy in view.enemies:
            if enemy.kind.armed or enemy.kind.vital:
                self._seen[enemy.id] = tick, enemy
        self.army, self.vitals = [], []
        self.dangers = [building for building in view.enemy_buildings if building.kind.armed]
        for when, enemy in list(self._seen.values()):
            if tick - when > FORGET and not enemy.kind.vital:
                del self._seen[enemy.id]
                continue
            self.army.append(enemy)
            if tick - when <= FRESH or enemy.kind.vital:
                if when == tick or not view.sight.covers(enemy.x, enemy.y):
                    self.dangers.append(enemy)
                    if enemy.kind.vital:
                        self.vitals.append(enemy)
                elif enemy.kind.vital:
                    del self._seen[enemy.id]

    def near(self, tile: Tile, radius: int) -> list[Enemy]:
        return within(self.dangers, tile, radius)
