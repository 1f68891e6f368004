"""Meeting whatever comes near the base or the harvesters, and keeping the reserve where it can."""

from typing import Final

from arena_core.players.commander.ground import at, distance, middle, nearest, squared, toward, within
from arena_core.players.commander.odds import hits, worth
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.players.commander.targets import Targets
from arena_core.sim.commands import Command
from arena_core.view.model import Enemy, Own, Tile

GUARD: Final = "guard"
NEAR_BASE: Final = 8  # tiles
NEAR_MINER: Final = 6
ARMY: Final = 900  # scrap of enemies that are more than a patrol
AMPLE: Final = 250  # odds at which no more guards are sent
HOPELESS: Final = 90  # and below which they wait at home for more
HOLD: Final = 150  # ticks
LINGER: Final = 150  # ticks after the last intruder, from which each guard that has stopped goes home
CONSIDER: Final = 100  # ticks between thoughts of moving the muster
RESETTLE: Final = 250  # and between moves, while an enemy is on its way
STAND_DOWN: Final = 600  # and while none is


class Defence:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._targets = Targets(staff)
        self._quiet_at = 0
        self._settled_at = -STAND_DOWN
        self._hold_until = 0

    def act(self) -> None:
        staff = self._staff
        staff.alarm = self._intruders()
        staff.threat = staff.alarm or self._invaders()
        if staff.alarm:
            self._quiet_at = staff.view.tick + LINGER
            self._meet(staff.alarm)
        elif staff.view.tick >= self._quiet_at:
            staff.assign([guard for guard in staff.on(GUARD) if guard.order == "idle"], RESERVE)

    def gather(self) -> None:
        """Whatever no behaviour has claimed waits at the muster."""
        staff = self._staff
        tick = staff.view.tick
        if tick % CONSIDER == 0 and tick >= self._settled_at + (RESETTLE if staff.threat else STAND_DOWN):
            muster = self._muster()
            if distance(muster, staff.muster) > 5:
                staff.muster, self._settled_at = muster, tick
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
        """By the drop-off that an invader is nearest to; else between far harvesters and home."""
        staff = self._staff
        posts = [base for base in staff.bases if base.kind.drop_off]
        if posts and worth(staff.threat) >= ARMY:
            front = middle(staff.threat)
            post = nearest([base for base in posts if self._is_busy(base)] or posts, front)
            return staff.ground.on_map(toward((post.x + 1, post.y + 1), front, 3))
        goals = [miner.goal for miner in staff.miners if miner.goal]
        if goals:
            road = staff.ground.road_home(max(goals, key=goals.count))
            if len(road) > 14:
                return road[len(road) // 2 - 2]
        return staff.ground.muster

    def _is_busy(self, post: Own) -> bool:
        return post.kind.vital or len(within(self._staff.miners, at(post), 8)) > 2

    def _intruders(self) -> list[Enemy]:
        """The strongest group that is near a building or a harvester."""
        staff = self._staff
        enemies = [enemy for enemy in staff.view.enemies if enemy.kind.armed]
        enemies += [
            enemy for enemy in staff.view.enemy_buildings if enemy.kind.armed and not enemy.kind.vital
        ]
        strongest: list[Enemy] = []
        if not enemies:
            return strongest
        # Most are nowhere near, which a box round all that it guards tells at once.
        xs, ys = [own.x for own in staff.bases + staff.miners], [own.y for own in staff.bases + staff.miners]
        left, right = min(xs, default=0) - NEAR_BASE, max(xs, default=0) + NEAR_BASE
        top, bottom = min(ys, default=0) - NEAR_BASE, max(ys, default=0) + NEAR_BASE
        counted: set[int] = set()
        for enemy in enemies:
            place = at(enemy)
            if enemy.id in counted or not (left <= enemy.x <= right and top <= enemy.y <= bottom):
                continue
            if within(staff.bases, place, NEAR_BASE) or within(staff.miners, place, NEAR_MINER):
                group = within(enemies, place, 10)
                counted.update([member.id for member in group])
                strongest = group if worth(group) > worth(strongest) else strongest
        return strongest

    def _invaders(self) -> list[Enemy]:
        """An army that has come more than half way."""
        staff = self._staff
        ground = staff.ground
        near = [
            enemy
            for enemy in staff.intel.dangers
            if not enemy.kind.size and squared(enemy, ground.home) < squared(enemy, ground.enemy_home)
        ]
        return near if worth(near) >= ARMY else []

    def _meet(self, intruders: list[Enemy]) -> None:
        staff = self._staff
        home = staff.ground.home
        place = at(nearest(intruders, middle(intruders)))
        guards = staff.on(GUARD)
        layers = list({enemy.flying: enemy for enemy in intruders}.values())
        spare = [
            unit
            for unit in staff.on(RESERVE)
            if unit.kind.repair or any(hits(unit.kind, one) for one in layers)
        ]
        spare.sort(key=lambda unit: distance(at(unit), place) * 1000 // unit.kind.speed)
        while spare and (worth(guards) < 2 * worth(intruders) or staff.chances(guards, intruders) < AMPLE):
            more = 3 + len(guards) // 2
            staff.assign(spare[:more], GUARD)
            guards, spare = guards + spare[:more], spare[more:]
        ids = {guard.id for guard in guards}
        helpers = [thing for thing in within(staff.bases + staff.army, place, 7) if thing.id not in ids]
        odds = staff.chances(guards + helpers, intruders)
        if odds < HOPELESS:
            self._hold_until = staff.view.tick + HOLD
        if staff.view.tick < self._hold_until and odds < AMPLE and distance(place, home) > 9:
            staff.send(guards, toward(home, place, 3), "move")
        else:
            staff.send(guards, place, prefer=self._targets.choose(guards, intruders))
        if worth(intruders) > 1000:
            staff.plan = "Defending the base."
