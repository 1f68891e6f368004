"""The main attack: when to set out, what to go for, and when to turn back."""

from typing import Final

from arena_core.players.commander.defence import ARMY, GUARD
from arena_core.players.commander.ground import at, distance, middle, nearest, within
from arena_core.players.commander.odds import cost_of, force_of, joined, ticks_to_raze, worth
from arena_core.players.commander.purchases import has_room
from arena_core.players.commander.scouting import Scouting
from arena_core.players.commander.staff import RESERVE, Staff
from arena_core.players.commander.targets import Targets
from arena_core.sim.scale import TILE
from arena_core.view.model import Enemy, Own, Tile

ATTACK: Final = "attack"
RETREAT: Final = "retreat"
DAUNTED: Final = 95  # odds at which it turns back before a fight
LOSING: Final = 78  # and from one, which costs more
BATTLEFIELD: Final = 13  # tiles
REST: Final = 400  # ticks between turning back and setting out again
FLIGHT: Final = 120  # ticks for which a retreat ignores the enemy
WAVE_GROWTH: Final = 1500  # scrap more for each new attack
LARGEST_WAVE: Final = 8000
WAVE_MINUTES: Final = 3  # of income, which is all that a poor commander waits for
WALKOVER: Final = 150  # odds at which part of a wave will do
LEAST_WAVE: Final = 30  # that part, in percent
TOWERS: Final = 40  # percent of the enemy's that it expects to meet at once
BOLDEST: Final = 75  # the worst odds at which it ever sets out
CONSIDER: Final = 100  # ticks between thoughts of attacking
MARCH: Final = 15  # seconds of income that the enemy will have spent by the time an attack arrives
PURSUIT: Final = 120  # ticks for which it keeps after an army that has slipped out of sight
ELUDED: Final = 600  # and for which it then turns aside for no army
LAST_CALL: Final = 70  # percent of the battle's time after which it stakes everything


class Offence:
    def __init__(self, staff: Staff, scouting: Scouting) -> None:
        self._staff = staff
        self._scouting = scouting
        self._targets = Targets(staff)
        self._wave = staff.personality.first_wave * staff.difficulty.wave // 100
        self._turned_at = -REST
        self._set_out_with = 0
        self._goal: Tile | None = None
        self._camp: Tile | None = None
        self._camp_seen_at = 0
        self._eluded_at = -ELUDED

    def act(self) -> None:
        staff = self._staff
        fleeing = staff.on(RETREAT)
        if staff.view.tick - self._turned_at < FLIGHT:
            fleeing = within(fleeing, staff.muster, 6)
        staff.assign(fleeing, RESERVE)
        if not staff.on(ATTACK) and self._is_time():
            self._set_out()
        if staff.on(ATTACK):
            self._press(staff.on(ATTACK))
        elif not staff.on(RETREAT) and not staff.on(GUARD):
            staff.plan = f"Building up: {staff.personality.plan}."

    def _is_desperate(self) -> bool:
        """Whether waiting can no longer make its army any better."""
        view = self._staff.view
        return view.tick * 100 > view.max_ticks * LAST_CALL or not has_room(self._staff)

    def _nerve(self) -> int:
        """The longer the battle has lasted, the worse the odds that it will take."""
        staff = self._staff
        return max(BOLDEST, staff.personality.nerve - max(0, staff.seconds - 240) // 6)

    def _is_time(self) -> bool:
        staff = self._staff
        if staff.view.tick % CONSIDER:
            return False
        reserve = staff.gathered()
        if (
            4 * worth(staff.alarm) > worth(reserve)
            or staff.view.tick - self._turned_at < REST
            or staff.seconds < staff.difficulty.calm_until
        ):
            return False
        if not any(unit.kind.hits_ground for unit in reserve):
            return False
        if self._is_desperate():
            return staff.chances(reserve, staff.view.enemy_buildings) >= WALKOVER or not has_room(staff)
        view = staff.view
        wave = min(self._wave, WAVE_MINUTES * view.income) if staff.seconds > 180 else self._wave
        if 100 * worth(reserve) < LEAST_WAVE * wave:
            return False
        nerve = (self._nerve() if worth(reserve) >= wave else WALKOVER) * staff.difficulty.nerve // 100
        reinforcements = 100 * (view.income * MARCH // 60) // max(1, cost_of(staff.likely))
        theirs = joined(
            joined(staff.expected, staff.likely, reinforcements), force_of(view.enemy_buildings), TOWERS
        )
        return staff.odds.of(force_of(reserve), theirs) >= nerve

    def _set_out(self) -> None:
        staff = self._staff
        if not self._set_out_with:
            staff.radio = staff.personality.war_cry
        self._set_out_with = worth(staff.gathered())
        self._goal = self._camp = None
        staff.assign(staff.gathered(), ATTACK)

    def _press(self, force: list[Own]) -> None:
        staff = self._staff
        fighting = [unit for unit in force if unit.fighting]
        front = middle(fighting if 4 * len(fighting) > len(force) else force)
        enemies = staff.intel.near(front, BATTLEFIELD)
        odds = staff.chances(within(staff.army, front, BATTLEFIELD + 8), enemies)
        vitals = [one for one in staff.view.enemy_buildings if one.kind.vital] + staff.intel.vitals
        prize = next((one for one in within(vitals, front, 10) if one.in_sight), None)
        finishing = prize is not None and prize.hp < 35
        spent = not any(unit.kind.hits_ground for unit in force)
        least = LOSING if 4 * len(fighting) > len(force) else min(DAUNTED, self._nerve() + 5)
        least = least * staff.difficulty.nerve // 100
        raided = self._is_raided(front)
        if spent or (odds < least and not finishing and not self._is_desperate()):
            self._turn_back(force, "Falling back from a losing fight.")
        elif raided and not finishing and not self._must_race(force, front):
            self._turn_back(force, "Turning back to defend the base.")
        elif raided and prize is None:
            staff.plan = "Racing for the enemy HQ."
            staff.send(force, at(nearest(vitals, front)) if vitals else staff.ground.enemy_home)
        else:
            self._advance(force, front, prize if finishing or raided or odds > 400 else None)
            self._reinforce(front)

    def _is_raided(self, front: Tile) -> bool:
        """Whether an army that those at home cannot stop is in its base."""
        staff = self._staff
        if worth(staff.alarm) < ARMY or within(staff.alarm, front, BATTLEFIELD):
            return False
        towers = within(staff.bases, at(staff.alarm[0]), 10)
        return staff.chances(staff.on(GUARD) + towers, staff.alarm) < DAUNTED

    def _must_race(self, force: list[Own], front: Tile) -> bool:
        """Whether it would raze the enemy's HQ before its own fell, or could not be home in time anyway."""
        staff = self._staff
        heart = next((base for base in staff.bases if base.kind.vital), None)
        if heart is None:
            return True
        pace = max(1, min([unit.kind.speed for unit in force]))
        ours = ticks_to_raze(heart.kind, staff.alarm) * heart.hp // 100
        ours += max(0, distance(at(staff.alarm[0]), at(heart)) - 5) * TILE // pace
        theirs = ticks_to_raze(heart.kind, force) + distance(front, staff.ground.enemy_home) * TILE // pace
        back = distance(front, at(heart)) * TILE // pace
        return ours < back or theirs < min(ours, 2 * back)

    def _turn_back(self, force: list[Own], why: str) -> None:
        staff = self._staff
        staff.plan = why
        self._turned_at = staff.view.tick
        self._wave = min(self._wave + WAVE_GROWTH, max(self._wave, LARGEST_WAVE))
        staff.assign(force, RETREAT)
        staff.send(force, staff.muster, "move")

    def _advance(self, force: list[Own], front: Tile, prize: Enemy | None) -> None:
        staff = self._staff
        if prize is not None:
            staff.plan = f"Finishing off the enemy {prize.kind.name}."
            able = [unit for unit in force if unit.kind.hits_ground and unit.target != prize.id]
            if not prize.flying:
                staff.order("attack", able, at(prize), prize.id)
                return
        goal = self._army_before(self._target(front), front)
        staff.plan = "Attacking the enemy base."
        staff.send(force, goal, prefer=self._targets.choose(force, staff.intel.near(front, BATTLEFIELD)))
        if not any(unit.order != "idle" or unit.fighting for unit in force) and distance(front, goal) <= 8:
            # All have stopped just short of what is left.
            staff.order("attack_move", force, goal, ticks=50)

    def _army_before(self, goal: Tile, front: Tile) -> Tile:
        """An invading army that is nearer than the goal, or else the goal."""
        staff = self._staff
        camp = middle(staff.threat) if worth(staff.threat) >= ARMY else None
        tick = staff.view.tick
        if camp and distance(front, camp) < distance(front, goal) and tick - self._eluded_at >= ELUDED:
            self._camp, self._camp_seen_at = camp, tick
        elif self._camp and (tick - self._camp_seen_at > PURSUIT or distance(front, self._camp) < 5):
            self._camp, self._eluded_at = None, tick
        return self._camp or goal

    def _target(self, front: Tile) -> Tile:
        """It keeps to one target while that stands, so that the army does not dither."""
        staff = self._staff
        view, ground = staff.view, staff.ground
        known = view.enemy_buildings + staff.intel.vitals
        if self._goal is not None and any(at(one) == self._goal for one in known):
            return self._goal
        if known:
            vitals = within([one for one in known if one.kind.vital], front, BATTLEFIELD)
            self._goal = at(nearest(vitals or known, front))
            return self._goal
        return (
            ground.enemy_home
            if not self._scouting.has_seen(ground.enemy_home)
            else self._scouting.lead(front)
        )

    def _reinforce(self, front: Tile) -> None:
        """In batches, since units that follow one by one die one by one."""
        staff = self._staff
        reserve = staff.gathered()
        if worth(staff.alarm) < ARMY and worth(reserve) >= max(600, self._set_out_with // 3):
            staff.assign(reserve, ATTACK)
