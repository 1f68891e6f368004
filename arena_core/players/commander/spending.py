"""What the scrap goes on, most pressing first."""

from typing import Final

from arena_core.players.commander import mix
from arena_core.players.commander.ground import at, nearest, toward, within
from arena_core.players.commander.mining import Mining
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

SPARE: Final = 500  # scrap in hand that calls for another producer
PLENTY: Final = 1000  # and that puts one before any other building
GLUT: Final = 1500  # and any fighter before an idle producer
RETHINK: Final = 250  # ticks between looks at the mix
MOST_PRODUCERS: Final = 20
NEEDED: Final = 300  # thousandths of its mix that call for the first producer of a kind
VARIETY: Final = 1500  # income below which it makes do with the buildings that it has
BOOMING: Final = 3500  # and above which it builds producers ahead of need
UNEASY: Final = 75  # safety below which fighters come before all but harvesters
EXPOSED: Final = 62  # and before those too
PRESSED: Final = 90  # as EXPOSED, while an enemy is on its way
MOST_EXTRA_TOWERS: Final = 6
FORTIFIED: Final = 360  # seconds by which it has all its defences


class Spending:
    def __init__(self, staff: Staff, mining: Mining) -> None:
        self._staff = staff
        self._mining = mining
        self._tastes = mix.tastes(staff)
        self._wanted: dict[Kind, int] = {}
        self._owed = dict.fromkeys(self._tastes, 0)  # scrap by which each kind is behind its share
        self._rethink_at = 0
        view = staff.view
        self._towers = [kind for kind in view.kinds.values() if kind.buildable and kind.armed]
        self._makers = {kind: view.kinds[view.rules.units[kind.name].built_at] for kind in staff.roles}

    def act(self) -> None:
        staff, mining = self._staff, self._mining
        if staff.view.tick >= self._rethink_at:
            self._wanted = mix.wanted(staff, self._tastes)
            self._owed = {kind: owed * 3 // 4 for kind, owed in self._owed.items()}
            self._rethink_at = staff.view.tick + RETHINK
        arming = [self._fortify, self._grow, self._recruit]
        growing = [mining.expand, self._research, self._equip]
        if staff.open_sky and staff.personality.bends and not self._close_sky():
            return
        if staff.safety < EXPOSED or self._is_pressed():
            needs = [mining.hire] * (len(staff.miners) < 3) + [*arming, mining.hire, *growing]
        elif staff.safety < UNEASY:
            needs = [mining.hire, mining.expand, *arming, *growing]
        else:
            needs = [mining.hire, *growing, *arming]
        if staff.scrap >= PLENTY and staff.view.income >= VARIETY:
            needs.insert(0, self._grow)
        for need in needs:
            if not need():
                return

    def _is_pressed(self) -> bool:
        """Whether what is coming is more than a nuisance."""
        staff = self._staff
        return staff.safety < PRESSED and 3 * worth(staff.threat) > worth(staff.army)

    def _close_sky(self) -> bool:
        """Before all else, one more of the best answer to aircraft that its producers can make now."""
        staff = self._staff
        answers = [
            kind for kind in self._ready() if kind.hits_air and self._makers[kind].name in staff.standing
        ]
        if not answers or len(staff.miners) < 2:
            return True
        best = max(answers, key=lambda kind: self._wanted[kind])
        return any(best.name in base.queue for base in staff.bases) or train(staff, best)

    def _research(self) -> bool:
        staff = self._staff
        if staff.seconds * staff.view.rules.economy.build_speed < staff.personality.tech_at * 100:
            return True
        if staff.view.income < VARIETY and staff.scrap < SPARE and self._ready():
            return True
        locked = [kind for kind in self._wanted if kind.needs and kind.lacks(staff.standing)]
        if not locked or sum([self._wanted[kind] for kind in locked]) < NEEDED // 2:
            return True
        return require(staff, locked[0].lacks(staff.standing)[0])

    def _fortify(self) -> bool:
        """Towers by the HQ and the busiest drop-offs, and more of them when a stronger army is coming."""
        staff = self._staff
        if not self._towers or not can_build(staff):
            return True
        due = staff.personality.defences * min(staff.seconds + 30, FORTIFIED) // FORTIFIED
        due = due * min(staff.view.income, VARIETY) // VARIETY
        if staff.safety < EXPOSED or self._is_pressed():
            due += min(MOST_EXTRA_TOWERS, 1 + worth(staff.intel.army) // 700)
        towers = [base for base in staff.bases if base.kind in self._towers]
        posts = [base for base in staff.bases if base.kind.drop_off]
        if len(towers) + len(staff.view.construction) >= due * staff.difficulty.towers // 100 or not posts:
            return True
        kind = max(
            self._towers, key=lambda kind: staff.odds.of({kind: 50_000 // (kind.cost or 1)}, staff.likely)
        )

        def need(base: Own) -> int:
            stake = len(within(staff.miners, at(base), 8)) + 8 * base.kind.vital
            return stake - 4 * len(within(towers, at(base), 6))

        post = nearest(posts, staff.muster) if staff.threat else max(posts, key=need)
        return build(staff, kind, toward((post.x + 1, post.y + 1), staff.muster, 3))

    def _equip(self) -> bool:
        """The few units that are not part of the mix."""
        staff = self._staff
        personality, view = staff.personality, staff.view
        rich = view.income >= VARIETY
        islands = any(uplink.island and uplink.owner != "ours" for uplink in view.uplinks)
        for kind, role in staff.roles.items():
            if role == "scout":
                wants = personality.scouts and view.rules.fog.enabled and staff.seconds % 30 < 10
                wants = wants and (
                    (rich and staff.seconds >= 150) or self._makers[kind].name in staff.standing
                )
            elif role == "carrier":
                wants = rich and (islands or personality.airdrops) and staff.seconds >= 200
                wants = wants and staff.seconds % 120 >= 90
            elif role == "rifles":
                wants = islands and staff.seconds >= 150 and not personality.only
            else:
                wants = (
                    role == "titan"
                    and 0 < personality.titan_at <= staff.seconds
                    and rich
                    and not staff.threat
                )
            if wants and staff.count(kind) < (2 if role == "rifles" else 1) and not procure(staff, kind):
                return False
        return True

    def _ready(self) -> dict[Kind, int]:
        """The kinds that it wants and has the technology for; menders only once there is an army to mend."""
        staff = self._staff
        return {
            kind: share + 1
            for kind, share in self._wanted.items()
            if not (kind.needs and kind.lacks(staff.standing)) and (kind.armed or len(staff.army) > 10)
        }

    def _recruit(self) -> bool:
        """Whatever is furthest behind its share, from each producer that is free."""
        staff = self._staff
        free = [base for base in staff.bases if base.kind.makes and is_free(staff, base)]
        made = {name for base in staff.bases for name in base.kind.makes} if free else set()
        ready = {kind: share for kind, share in self._ready().items() if kind.name in made}
        total = sum(ready.values())
        for _ in free:
            names = [name for base in free if is_free(staff, base) for name in base.kind.makes]
            choices = [
                kind
                for kind in ready
                if kind.name in names
                and (30 * ready[kind] >= total or (staff.scrap >= GLUT and kind.hits_ground))
            ]
            if not choices:
                break
            kind = max(choices, key=lambda kind: self._owed[kind] + 300 * ready[kind] // total)
            if self._owed[kind] < -kind.cost and staff.scrap < SPARE and not staff.alarm:
                break
            if not train(staff, kind):
                return False
            for other, share in ready.items():
                self._owed[other] += kind.cost * share // total
            self._owed[kind] -= kind.cost
        return True

    def _grow(self) -> bool:
        """Add the producer that has most to do, if they cannot spend its income or make what it needs."""
        staff = self._staff
        if not can_build(staff) or not has_room(staff):
            return True
        ready = self._ready() or self._wanted
        if staff.view.income < VARIETY and staff.scrap < SPARE:
            ready = {
                kind: ready[kind] for kind in ready if self._makers[kind].name in staff.standing
            } or ready
        total = sum(ready.values()) or 1
        demand: dict[Kind, int] = {}  # ticks of work for each thousand scrap
        shares: dict[Kind, int] = {}
        for kind, share in ready.items():
            maker = self._makers[kind]
            demand[maker] = demand.get(maker, 0) + 1000 * share * kind.build_ticks // (total * kind.cost or 1)
            shares[maker] = shares.get(maker, 0) + 1000 * share // total
        counts = {maker: staff.count(maker) for maker in demand}
        producers = sum(counts.values())
        if not demand or producers >= MOST_PRODUCERS:
            return True
        maker = max(demand, key=lambda maker: demand[maker] // (2 * counts[maker] + 1))
        income = staff.view.income - self._mining.outlay()
        income += max(0, income - BOOMING)  # It is still rising, and buildings come one at a time.
        busy = income * sum(demand.values()) > 600_000 * producers
        needed = not counts[maker] and shares[maker] >= NEEDED
        return (
            build(staff, maker)
            if busy or needed or staff.scrap >= min(PLENTY, SPARE + 100 * producers)
            else True
        )
