"""Looking at the places where the enemy is likely to be, and in the end everywhere."""

from arena_core.players.commander.ground import at, distance
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.view.model import Own, Tile

SCOUT = "scout"
GRID = 8  # tiles between the places of a search
EVERY = 900  # ticks between patrols, for a side that has no scout


class Scouting:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        view, ground = staff.view, staff.ground
        theirs = [at(field) for field in view.fields if not ground.is_ours(at(field))]
        self._haunts = [ground.enemy_home, view.map.flip(*ground.muster), *theirs]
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
        for place in self._haunts:
            if view.sight.covers(*place):
                self._seen_at[place] = view.tick
        scouts = [unit for unit in staff.auxiliaries if staff.roles[unit.kind] == "scout"]
        if not scouts and view.rules.fog.enabled and view.tick >= self._patrol_at and not staff.alarm:
            spare = [unit for unit in staff.on(RESERVE) if unit.kind.armed and unit.kind.cost <= 250]
            if len(spare) > 2 and not staff.on(SCOUT):
                staff.assign([max(spare, key=lambda unit: unit.kind.speed)], SCOUT)
                self._patrol_at = view.tick + EVERY
        for unit in scouts + staff.on(SCOUT):
            self._patrol(unit)

    def _patrol(self, unit: Own) -> None:
        staff = self._staff
        hunting = self.has_seen(staff.ground.enemy_home) and not staff.view.enemy_buildings
        goal = self._next(unit.id, at(unit), self._everywhere if hunting else self._haunts, unit.fighting)
        if unit.kind.armed and unit.fighting and unit.hp < 70:
            staff.assign([unit], RESERVE)
            staff.order("move", [unit], staff.muster, ticks=100)
        else:
            staff.send([unit], goal, "move")

    def has_seen(self, place: Tile, since: int = 0) -> bool:
        return self._seen_at.get(place, since - 1) >= since

    def lead(self, front: Tile) -> Tile:
        """Where an army that knows of nothing to attack should look next."""
        return self._next(0, front, self._haunts + self._everywhere, False)

    def _next(self, searcher: int, here: Tile, places: list[Tile], driven_off: bool) -> Tile:
        view = self._staff.view
        if searcher in self._bound:
            place, since = self._bound[searcher]
            if not (view.sight.covers(*place) or view.tick - since > (40 if driven_off else 900)):
                return place
            self._seen_at[place] = view.tick
        for place in places:
            if view.sight.covers(*place):
                self._seen_at[place] = view.tick
        place = min(places, key=lambda place: self._seen_at.get(place, -3000) + 10 * distance(here, place))
        self._bound[searcher] = place, view.tick
        return place
