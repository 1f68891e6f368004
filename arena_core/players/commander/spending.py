"""What the scrap goes on, most pressing first."""

from arena_core.players.commander import mix
from arena_core.players.commander.ground import at, toward, within
from arena_core.players.commander.mining import FEW, Mining
from arena_core.players.commander.odds import worth
from arena_core.players.commander.purchases import (
    build,
    can_build,
    has_room,
    is_free,
    procure,
    require,
    train,
)
from arena_core.players.commander.staff import Staff
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own

SPARE = 450  # scrap in hand that calls for another producer
RETHINK = 200  # ticks between looks at the mix
MOST_PRODUCERS = 14
TOWER_MATCHES = 600  # scrap of the enemy's lead that one more tower makes up for
MOST_EXTRA_TOWERS = 6
FORTIFIED = 360  # seconds by which it has all its defences


class Spending:
    def __init__(self, staff: Staff, mining: Mining) -> None:
        self._staff = staff
        self._mining = mining
        self._tastes = mix.tastes(staff)
        self._wanted: dict[Kind, int] = {}
        self._rethink_at = 0
        self._towers = [kind for kind in staff.view.kinds.values() if kind.buildable and kind.armed]

    def act(self) -> None:
        staff, mining = self._staff, self._mining
        if staff.view.tick >= self._rethink_at:
            self._wanted = mix.wanted(staff, self._tastes)
            self._rethink_at = staff.view.tick + RETHINK
        needs = [mining.hire, self._found, mining.expand, self._research, self._fortify, self._equip]
        if staff.alarm and staff.chances(staff.army, staff.alarm) < 120:
            needs = [mining.hire] * (len(staff.miners) < 4) + [self._fortify, self._recruit, *needs]
        for need in [*needs, self._recruit, self._grow]:
            if not need():
                return

    def _producer_of(self, kind: Kind) -> Kind:
        view = self._staff.view
        return view.kinds[view.rules.units[kind.name].built_at]

    def _found(self) -> bool:
        """The producer of what it wants most."""
        wanted = self._wanted
        if not wanted or len(self._staff.miners) < 2:
            return True
        return require(self._staff, self._producer_of(max(wanted, key=lambda kind: wanted[kind])).name)

    def _research(self) -> bool:
        staff = self._staff
        if staff.seconds * staff.view.rules.economy.build_speed < staff.personality.tech_at * 100:
            return True
        if len(staff.miners) < FEW and staff.seconds < staff.personality.tech_at + 120:
            return True
        missing = [name for kind in self._wanted for name in kind.lacks(staff.standing)]
        return not missing or require(staff, missing[0])

    def _fortify(self) -> bool:
        """Towers by the HQ and the busiest drop-offs, and more of them the further its army is behind."""
        staff = self._staff
        if not self._towers or not can_build(staff):
            return True
        theirs = worth(staff.intel.army)
        due = staff.personality.defences * min(staff.seconds + 30, FORTIFIED) // FORTIFIED
        due += min(MOST_EXTRA_TOWERS, max(0, theirs - worth(staff.army)) // TOWER_MATCHES)
        towers = [base for base in staff.bases if base.kind in self._towers]
        posts = [base for base in staff.bases if base.kind.drop_off]
        if len(towers) + len(staff.view.construction) >= due * staff.difficulty.towers // 100 or not posts:
            return True
        airborne = 2 * worth(enemy for enemy in staff.intel.army if enemy.flying) > theirs
        kind = max(self._towers, key=lambda kind: (kind.hits_air, kind.hits_ground != airborne))

        def need(base: Own) -> int:
            stake = len(within(staff.miners, at(base), 6)) + 8 * base.kind.vital
            return stake - 4 * len(within(towers, at(base), 6))

        post = max(posts, key=need)
        front = staff.ground.muster if post.kind.vital else staff.ground.enemy_home
        return build(staff, kind, toward((post.x + 1, post.y + 1), front, 4 if post.kind.vital else 2))

    def _equip(self) -> bool:
        """The few units that are not part of the mix."""
        staff = self._staff
        personality, view = staff.personality, staff.view
        islands = any(uplink.island and uplink.owner != "ours" for uplink in view.uplinks)
        for kind, role in staff.roles.items():
            if role == "scout":
                wants = staff.seconds % 60 < 10 and self._producer_of(kind).name in staff.standing
            elif role == "carrier":
                wants = (
                    (islands or personality.airdrops) and staff.seconds >= 150 and staff.seconds % 120 >= 90
                )
            elif role == "rifles":
                wants = islands and staff.seconds >= 30 and not personality.only
            else:
                wants = role == "titan" and 0 < personality.titan_at <= staff.seconds and not staff.alarm
            if wants and staff.count(kind) < (2 if role == "rifles" else 1) and not procure(staff, kind):
                return False
        return True

    def _recruit(self) -> bool:
        """Whatever the army is shortest of, from each producer that is free."""
        staff = self._staff
        free = [base for base in staff.bases if base.kind.makes and is_free(staff, base)]
        if not free:
            return True
        ready = {kind: share for kind, share in self._wanted.items() if not kind.lacks(staff.standing)}
        have = dict.fromkeys(ready, 0)
        queued = [staff.view.kinds[name] for base in staff.bases for name in base.queue]
        for kind in queued + list(staff.bought.values()) + [unit.kind for unit in staff.army]:
            if kind in have:
                have[kind] += kind.cost
        if sum(have.values()) < 2000:
            ready = {kind: share for kind, share in ready.items() if kind.armed}
        for _ in free:
            made = [name for base in free if is_free(staff, base) for name in base.kind.makes]
            choices = [kind for kind in ready if kind.name in made and ready[kind] >= 10]
            if not choices:
                break
            kind = min(choices, key=lambda kind: (have[kind] + kind.cost // 2) * 1000 // ready[kind])
            surfeit = have[kind] * sum(ready.values()) > 2 * ready[kind] * (sum(have.values()) + 500)
            if surfeit and staff.scrap < 2 * SPARE and not (staff.alarm and kind.armed):
                break
            if not train(staff, kind):
                return False
            have[kind] += kind.cost
        return True

    def _grow(self) -> bool:
        """Scrap is piling up: add the producer that has most to do."""
        staff = self._staff
        demand: dict[Kind, int] = {}
        for kind, share in self._wanted.items():
            producer = self._producer_of(kind)
            demand[producer] = demand.get(producer, 0) + share * kind.build_ticks // max(1, kind.cost)
        counts = {producer: staff.count(producer) for producer in demand}
        if staff.scrap < SPARE or not demand or sum(counts.values()) >= MOST_PRODUCERS or not has_room(staff):
            return True
        return build(staff, max(demand, key=lambda producer: demand[producer] // (2 * counts[producer] + 1)))
