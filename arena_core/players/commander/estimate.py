"""The army that the enemy is likely to have, seen or not, and how safe that leaves the base."""

from typing import Final

from arena_core.players.commander.odds import Force, core, cost_of, force_of, joined, worth
from arena_core.players.commander.staff import Staff
from arena_core.sim.kinds import Kind

EVERY: Final = 60  # ticks
ARMS: Final = 45  # percent of its scrap that an enemy is taken to spend on fighters, at least
HIDDEN: Final = 10  # percent of what it has not seen that is believed in, just after a look at their camp
STALE: Final = 600  # ticks after which all of it is
TOWERS: Final = 70  # percent of its towers that can join any one fight
COVER: Final = 350  # scrap of fighters that the HQ and the enemy's long march are worth
DOUBT: Final = 300  # scrap of what its producers could make, added to the army that has been seen
DOUBT_SHARE: Final = 15  # and the percent of that army that is added too
SWITCH: Final = 60  # percent of the cost of its own anti-air that is added in ground units
TECH: Final = 200  # seconds by which the enemy is taken to have every kind of unit


class EnemyEstimate:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        view = staff.view
        opener = view.rules.openers.get(view.enemy_opener or "")
        units = [view.kinds[name] for name in view.rules.start.units + (opener.units if opener else [])]
        self._opening = [kind for kind in units if kind.armed]
        self._producers = [view.kinds[name] for name in opener.buildings] if opener else []
        self._earned = view.scrap
        self._at = view.tick - EVERY
        self._looked_at = view.tick - STALE

    def act(self) -> None:
        staff = self._staff
        view, intel = staff.view, staff.intel
        if view.sight.covers(*staff.ground.enemy_muster) or len(intel.parked) > 3:
            self._looked_at = view.tick
        if view.tick - self._at < (EVERY // 3 if staff.alarm or staff.open_sky else EVERY):
            return
        self._earned += view.income * (view.tick - self._at) // 600
        self._at = view.tick
        # The enemy is taken to be as rich as it is itself.
        raised = sum([kind.cost for kind in self._opening]) + max(staff.raised, self._earned * ARMS // 100)
        belief = HIDDEN + (100 - HIDDEN) * min(STALE, view.tick - self._looked_at) // STALE
        hidden = max(0, raised - intel.met) * belief // 100 if view.rules.fog.enabled else 0
        seen = force_of(intel.army)
        staff.likely = self._likely(seen)
        staff.expected = joined(seen, staff.likely, 100 * hidden // max(1, cost_of(staff.likely)))
        defenders = joined(
            force_of(staff.army), force_of([base for base in staff.bases if not base.kind.vital]), TOWERS
        )
        cover = 100 * COVER // max(1, cost_of(staff.likely)) if not staff.alarm else 0
        staff.safety = staff.odds.of(joined(defenders, staff.likely, cover), staff.expected)
        opening = {kind: 100 * self._opening.count(kind) for kind in self._opening}
        staff.open_sky = _is_open_sky(defenders, seen if intel.met >= cost_of(opening) else opening)

    def _likely(self, seen: Force) -> Force:
        """What its next units may be: more of the same, or whatever its producers make."""
        staff = self._staff
        view = staff.view
        force = dict(seen)
        for kind in self._opening:
            force[kind] = force.get(kind, 0) + 100
        buildings = self._producers + [building.kind for building in view.enemy_buildings]
        producers = [kind for kind in buildings if any(view.kinds[name].armed for name in kind.makes)]
        doubt = DOUBT + cost_of(seen) * DOUBT_SHARE // 100
        for kind in dict.fromkeys(producers):
            made = [view.kinds[name] for name in kind.makes]
            self._add(force, made, doubt * producers.count(kind) // len(producers))
        self._add(force, list(staff.roles), doubt // 2)
        # An enemy whose aircraft have been answered turns to the ground.
        answers = worth([unit for unit in staff.army if unit.kind.hits_air and not unit.flying])
        self._add(force, [kind for kind in staff.roles if kind.moves != "air"], answers * SWITCH // 100)
        return core(force, 6)

    def _add(self, force: Force, kinds: list[Kind], scrap: int) -> None:
        late = self._staff.seconds >= TECH
        kinds = [kind for kind in kinds if kind.hits_ground and not kind.vital and (late or not kind.needs)]
        for kind in kinds:
            force[kind] = force.get(kind, 0) + 100 * scrap // len(kinds) // max(1, kind.cost)


def _is_open_sky(defenders: Force, enemies: Force) -> bool:
    """Aircraft that little can shoot at may win no fight, but they stop the harvesters."""
    raiders = cost_of({kind: n for kind, n in enemies.items() if kind.moves == "air" and kind.hits_ground})
    return 3 * cost_of({kind: n for kind, n in defenders.items() if kind.hits_air}) < raiders
