"""Looking at the places where the enemy is likely to be, and in the end everywhere."""

from typing import Final

from arena_core.players.commander.ground import at, distance, middle, toward
from arena_core.players.commander.odds import worth
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy, Own, Tile

SCOUT: Final = "scout"
FIELDS: Final = 3  # of the enemy's that it visits: the nearest to their home that have ore
GRID: Final = 8  # tiles between the places of a search
EVERY: Final = 900  # ticks between patrols, for a side that has no scout
PATIENCE: Final = 250  # ticks that a scout spends on reaching one place
HOP: Final = 7  # tiles that it flies between two looks, so that it sees a gun before the gun can fire
HOPS: Final = ((0, 0), (6, 0), (-6, 0), (0, 6), (0, -6), (3, 3), (3, -3), (-3, 3), (-3, -3), (2, 0), (0, -2))
ROUNDS: Final = 20  # seconds of each minute for which it leaves the army, to look at the base and the fields
BERTH: Final = 3  # tiles beyond a gun's range


class Scouting:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        view, ground = staff.view, staff.ground
        theirs = [at(field) for field in view.fields if not ground.is_ours(at(field))]
        theirs.sort(key=lambda field: distance(field, ground.enemy_home))
        self._haunts = [ground.enemy_home, ground.enemy_muster, *theirs[:2]]
        self._theirs = theirs
        self._everywhere = [
            (x, y)
            for y in range(GRID // 2, view.map.height, GRID)
            for x in range(GRID // 2, view.map.width, GRID)
            if view.board.terrain[view.board.tile(x, y)].tracks
        ]
        self._seen_at: dict[Tile, int] = {}
        self._bound: dict[int, tuple[Tile, int]] = {}  # by searcher: where to, and since when
        self._patrol_at = staff.rng.randrange(200, 500)

    def act(self) -> None:
        staff = self._staff
        view = staff.view
        if view.tick % 300 == 0:
            mined = [at(field) for field in view.fields if field.left]
            self._haunts = self._haunts[:2] + [field for field in self._theirs if field in mined][:FIELDS]
        for place in self._haunts:
            if view.sight.covers(*place):
                self._seen_at[place] = view.tick
        if not staff.personality.scouts:
            return
        scouts = [unit for unit in staff.auxiliaries if staff.roles[unit.kind] == "scout"]
        if not scouts and view.rules.fog.enabled and view.tick >= self._patrol_at and not staff.alarm:
            spare = [unit for unit in staff.on(RESERVE) if unit.kind.armed and unit.kind.cost <= 250]
            if len(spare) > 2 and not staff.on(SCOUT):
                staff.assign([max(spare, key=lambda unit: unit.kind.speed)], SCOUT)
                self._patrol_at = view.tick + EVERY
        for unit in scouts:
            self._shadow(unit)
        for unit in staff.on(SCOUT):
            self._patrol(unit)

    def _shadow(self, scout: Own) -> None:
        """Watch the enemy's army from beyond its guns, and now and then its base."""
        staff = self._staff
        here = at(scout)
        army = [enemy for enemy in staff.intel.dangers if not enemy.kind.size]
        if 2 * worth(army) > worth(staff.intel.army) and (staff.threat or staff.seconds % 60 >= ROUNDS):
            goal = middle(army)
        else:
            goal = self._next(scout.id, here, self._places(), PATIENCE)
        guns = [enemy for enemy in staff.intel.near(here, scout.kind.sight + HOP) if enemy.kind.hits_air]
        best = toward(here, goal, min(HOP, max(0, distance(here, goal) - 3)))
        if _peril(guns, best):
            hops = [best] + [staff.ground.on_map((here[0] + dx, here[1] + dy)) for dx, dy in HOPS]
            best = min(hops, key=lambda hop: 20 * _peril(guns, hop) + distance(hop, goal))
        if distance(best, here) > 1:
            staff.order("move", [scout], best)

    def _places(self) -> list[Tile]:
        hunting = self.has_seen(self._staff.ground.enemy_home) and not self._staff.view.enemy_buildings
        return self._everywhere if hunting else self._haunts

    def _patrol(self, unit: Own) -> None:
        staff = self._staff
        goal = self._next(unit.id, at(unit), self._places(), 40 if unit.fighting else 900)
        if unit.kind.armed and unit.fighting and unit.hp < 70:
            staff.assign([unit], RESERVE)
            staff.order("move", [unit], staff.muster, ticks=100)
        else:
            staff.send([unit], goal, "move")

    def has_seen(self, place: Tile) -> bool:
        return place in self._seen_at

    def lead(self, front: Tile) -> Tile:
        """Where an army that knows of nothing to attack should look next."""
        return self._next(0, front, self._haunts + self._everywhere, 900)

    def _next(self, searcher: int, here: Tile, places: list[Tile], patience: int) -> Tile:
        """The place that it is bound for, until that is seen or `patience` ticks have passed."""
        view = self._staff.view
        if searcher in self._bound:
            place, since = self._bound[searcher]
            if not (view.sight.covers(*place) or view.tick - since > patience):
                return place
            self._seen_at[place] = view.tick
        for place in places:
            if view.sight.covers(*place):
                self._seen_at[place] = view.tick
        place = min(places, key=lambda place: self._seen_at.get(place, -3000) + 10 * distance(here, place))
        self._bound[searcher] = place, view.tick
        return place


def _peril(guns: list[Enemy], tile: Tile) -> int:
    """How deep the tile lies inside the berth of the worst of these."""
    worst = 0
    x, y = tile
    for gun in guns:
        berth, dx, dy = gun.kind.range // TILE + BERTH, gun.x - x, gun.y - y
        if (depth := berth * berth - dx * dx - dy * dy) > worst:
            worst = depth
    return worst
