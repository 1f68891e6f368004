"""Meeting whatever comes near the base or the harvesters, and keeping the reserve where it can."""

from arena_core.players.commander.ground import at, distance, middle, nearest, within
from arena_core.players.commander.odds import hits, worth
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.sim.commands import Command
from arena_core.view.model import Enemy, Tile

GUARD = "guard"
NEAR_BASE, NEAR_MINER = 8, 6  # tiles
AMPLE = 250  # odds at which no more guards are sent
HOPELESS = 90  # and below which they wait at home for more
HOLD = 80  # ticks
LINGER = 50  # ticks for which guards stay out after the last intruder
RESETTLE = 200  # ticks between moves of the muster


class Defence:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._quiet_at = 0
        self._settled_at = 0
        self._hold_until = 0

    def act(self) -> None:
        staff = self._staff
        staff.alarm = self._intruders()
        if staff.alarm:
            self._quiet_at = staff.view.tick + LINGER
            self._meet(staff.alarm)
        elif staff.view.tick >= self._quiet_at:
            staff.assign(staff.on(GUARD), RESERVE)

    def gather(self) -> None:
        """Whatever no behaviour has claimed waits at the muster."""
        staff = self._staff
        if staff.view.tick >= self._settled_at:
            self._settled_at = staff.view.tick + RESETTLE
            muster = self._muster()
            if distance(muster, staff.muster) > 5:
                staff.muster = muster
        x, y = staff.muster
        for base in staff.bases:
            if base.queue and base.rally != staff.muster and not staff.view.kinds[base.queue[0]].mines:
                staff.commands.append(Command("rally", target=base.id, x=x, y=y))
        reserve = staff.on(RESERVE)
        for unit in reserve:
            if unit.goal == staff.muster:
                staff.expect(unit, staff.muster)
        staff.send(reserve, staff.muster)

    def _muster(self) -> Tile:
        """Between the harvesters and home, once they work far from it."""
        staff = self._staff
        goals = [miner.goal for miner in staff.miners if miner.goal]
        if goals:
            road = staff.ground.road_home(max(goals, key=goals.count))
            if len(road) > 14:
                return road[min(len(road) // 3, 8)]
        return staff.ground.muster

    def _intruders(self) -> list[Enemy]:
        """The group that is nearest to home."""
        staff = self._staff
        enemies = [enemy for enemy in staff.view.enemies if enemy.kind.armed]
        home = staff.ground.home
        for enemy in sorted(enemies, key=lambda enemy: distance(at(enemy), home))[:24:3]:
            if within(staff.bases, at(enemy), NEAR_BASE) or within(staff.miners, at(enemy), NEAR_MINER):
                return within(enemies, at(enemy), 10)
        return []

    def _meet(self, intruders: list[Enemy]) -> None:
        staff = self._staff
        home = staff.ground.home
        place = at(nearest(intruders, middle(intruders)))
        guards = staff.on(GUARD)
        spare = [
            unit
            for unit in staff.on(RESERVE)
            if unit.kind.repair or any(hits(unit.kind, one) for one in intruders)
        ]
        spare.sort(key=lambda unit: distance(at(unit), place) * 1000 // unit.kind.speed)
        while spare and (worth(guards) < 2 * worth(intruders) or staff.chances(guards, intruders) < AMPLE):
            staff.assign(spare[:4], GUARD)
            guards, spare = guards + spare[:4], spare[4:]
        helpers = [thing for thing in within(staff.bases + staff.army, place, 7) if thing not in guards]
        odds = staff.chances(guards + [thing for thing in helpers if thing.kind.armed], intruders)
        if odds < HOPELESS:
            self._hold_until = staff.view.tick + HOLD
        if staff.view.tick < self._hold_until and odds < AMPLE and distance(place, home) > 9:
            staff.send(guards, home, "move")
        else:
            staff.send(guards, place)
        if worth(intruders) > 1000:
            staff.plan = "Defending the base."
