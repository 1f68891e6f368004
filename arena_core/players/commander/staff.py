"""What all of a commander's behaviours share: the present view sorted out, and the orders given so far."""

from random import Random
from typing import Final

from arena_core.players.commander.ground import Ground, at, distance
from arena_core.players.commander.intel import Intel
from arena_core.players.commander.journeys import Journeys
from arena_core.players.commander.odds import SURE, Force, Odds, force_of
from arena_core.players.commander.personalities import Difficulty, Personality
from arena_core.players.commander.roles import role_of
from arena_core.sim.commands import Command, Verb
from arena_core.sim.kinds import Kind
from arena_core.text import TICKS_PER_SECOND
from arena_core.view.model import Enemy, Own, Tile, View

RESERVE: Final = "reserve"  # the duty of an army unit that has no other
SAME_PLACE: Final = 3  # tiles
ARRIVED: Final = 6
CHEAP: Final = 150  # percent of the cheapest fighter's cost, up to which a kind is no secret
REPEAT: Final = 100  # ticks before an order that came to nothing is given again


class Staff:
    def __init__(self, view: View, personality: Personality, difficulty: Difficulty, rng: Random) -> None:
        self.personality = personality
        self.difficulty = difficulty
        self.rng = rng
        self.ground = Ground(view.board)
        self.odds = Odds(view.kinds)
        self.intel = Intel()
        self.roles = {kind: role_of(kind) for kind in view.kinds.values() if not kind.size}
        self.muster = self.ground.muster
        self.plan = ""
        self.radio: str | None = None
        self.alarm: list[Enemy] = []  # the intruders that the defence is facing
        self.threat: list[Enemy] = []  # those, or an army that is on its way
        self.raised = 0  # the cost of every fighter that it has bought
        self.expected: Force = {}  # the enemy's army, with a guess at what is hidden
        self.likely: Force = {}  # in the proportions of the enemy's next units
        self.safety = SURE  # the odds of its army and towers against the expected one
        self.open_sky = False  # it has too little that can shoot at the enemy's aircraft
        self._duties: dict[int, str] = {}
        self._orders: dict[int, tuple[Verb, Tile, int]] = {}
        self._busy_until: dict[int, int] = {}
        self._returning: set[int] = set()  # those that have not come to rest since their last duty
        self._journeys = Journeys()
        self.look(view)
        fighters = [kind for kind in self.roles if kind.in_army and kind.hits_ground]
        least = min([kind.cost for kind in fighters], default=0)
        self._known = {unit.kind for unit in self.army} | {
            kind for kind in fighters if 100 * kind.cost <= CHEAP * least or kind.name == personality.only
        }

    def look(self, view: View) -> None:
        self.view = view
        self.seconds = view.tick // TICKS_PER_SECOND
        self.scrap = view.scrap
        self.commands: list[Command] = []
        self.bought: dict[int, Kind] = {}  # at this look, by producer; 0 is the building site
        self.intel.look(view)
        self.bases = list(view.buildings)
        self.miners: list[Own] = []
        self.army: list[Own] = []
        self.auxiliaries: list[Own] = []
        self._on: dict[str, list[Own]] = {}
        for unit in view.units:
            if unit.anchored:
                self.bases.append(unit)
            elif unit.kind.mines:
                self.miners.append(unit)
            elif unit.kind.in_army:
                self.army.append(unit)
                if unit.order == "idle":
                    self._returning.discard(unit.id)
                self._journeys.follow(unit)
                self._on.setdefault(self._duties.get(unit.id, RESERVE), []).append(unit)
            else:
                self.auxiliaries.append(unit)
        self.standing = [building.kind.name for building in view.buildings]

    def on(self, duty: str) -> list[Own]:
        return list(self._on.get(duty, ()))

    def gathered(self) -> list[Own]:
        """The reserve, but for those still on their way back, which a new duty would send to and fro."""
        return [unit for unit in self.on(RESERVE) if unit.id not in self._returning]

    def spare(self) -> list[Own]:
        """For errands and raids: its opener's kinds and the cheapest, so that the rest are a surprise."""
        return [] if self.alarm else [unit for unit in self.gathered() if unit.kind in self._known]

    def assign(self, units: list[Own], duty: str) -> None:
        for unit in list(units):
            self._on[self._duties.get(unit.id, RESERVE)].remove(unit)
            self._on.setdefault(duty, []).append(unit)
            self._duties[unit.id] = duty
            self._returning.add(unit.id)

    def count(self, kind: Kind) -> int:
        """Those that it has, and those that it has paid for."""
        view = self.view
        count = list(self.bought.values()).count(kind)
        if kind.size:
            return (
                count + self.standing.count(kind.name) + [site.kind for site in view.construction].count(kind)
            )
        count += sum([base.queue.count(kind.name) for base in self.bases])
        return count + len([unit for unit in view.units if unit.kind is kind])

    def chances(self, units: list[Own], enemies: list[Enemy]) -> int:
        return self.odds.of(force_of(units), force_of(enemies))

    def send(
        self, units: list[Own], goal: Tile, verb: Verb = "attack_move", prefer: tuple[str, ...] = ()
    ) -> None:
        """Order those that are not already going there. The record keeps every command."""
        tick = self.view.tick
        needy = []
        for unit in units:
            was, place, when = self._orders.get(unit.id, ("stop", goal, 0))
            if (
                was != verb
                or (place != goal and distance(place, goal) > SAME_PLACE)
                or (prefer and unit.prefer != prefer)
            ):
                needy.append(unit)
            elif unit.order == "idle" and not unit.fighting and tick - when >= REPEAT:
                needy += [unit] if distance(at(unit), goal) > ARRIVED else []
        self.order(verb, [unit for unit in needy if not self.is_busy(unit)], goal, prefer=prefer)

    def order(
        self,
        verb: Verb,
        units: list[Own],
        goal: Tile,
        target: int = 0,
        ticks: int = 0,
        prefer: tuple[str, ...] = (),
    ) -> None:
        """For `ticks`, `send` leaves these units alone."""
        tick = self.view.tick
        units = [unit for unit in units if self._journeys.allows(unit, goal, tick) or verb == "board"]
        if not units:
            return
        for unit in units:
            self._orders[unit.id] = verb, goal, tick
            self._busy_until[unit.id] = tick + ticks
        x, y = (-1, -1) if target else self.ground.on_map(goal)
        self.commands.append(Command(verb, tuple(unit.id for unit in units), target, x=x, y=y, prefer=prefer))

    def is_busy(self, unit: Own) -> bool:
        return self._busy_until.get(unit.id, 0) > self.view.tick

    def expect(self, unit: Own, goal: Tile) -> None:
        """Note that a rally point has already sent a new unit here."""
        self._orders.setdefault(unit.id, ("attack_move", goal, self.view.tick))
