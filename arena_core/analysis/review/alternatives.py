"""What a side might have done instead. Orders are chosen from its view, and judged as any player's are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Final

from arena_core.analysis.habits.situations import producers
from arena_core.chance.strength import odds_for
from arena_core.orders.registry import take_legal
from arena_core.players.commander.ground import distance
from arena_core.players.commander.odds import Force, force_of, joined
from arena_core.sim.commands import Command
from arena_core.sim.kinds import Kind
from arena_core.view.model import Own, View

WrittenOrder = dict[str, Any]

SPAN: Final = 300  # ticks for which an alternative is usually kept to
SAME_PLACE: Final = 5  # tiles
SURPLUS: Final = 200  # scrap
SPARE: Final = 700  # scrap in hand that calls for another producer


@dataclass(frozen=True)
class Alternative:
    """For `span` ticks it changes what the side really ordered. All its other orders stand."""

    text: str
    span: int = SPAN
    without: tuple[Command, ...] = ()  # these are left out, and so is any that carries one on
    orders: tuple[WrittenOrder, ...] = ()  # given in the first round
    keeps: frozenset[int] = frozenset()  # units that no later order takes away from those
    each_round: Callable[[View], list[WrittenOrder]] | None = None

    def edit(self, commands: Iterable[Command]) -> list[Command]:
        """What is left of the side's real commands."""
        kept = [command for command in commands if not any(carries_on(command, one) for one in self.without)]
        return [
            replace(command, units=units) if units != command.units else command
            for command in kept
            if (units := tuple(n for n in command.units if n not in self.keeps)) or not command.units
        ]

    def give(self, view: View, first: bool) -> tuple[list[WrittenOrder], list[Command]]:
        """The orders of one round that the rules accept, and their commands."""
        later = self.each_round(view) if self.each_round else []
        return take_legal(view, [*self.orders, *later] if first else later)


def carries_on(command: Command, earlier: Command) -> bool:
    """The same order to far more units is a new decision."""
    return repeats(command, earlier) and len(command.units) <= 2 * len(earlier.units)


def repeats(command: Command, earlier: Command) -> bool:
    """Whether it is the same order again, to whichever units."""
    if command.do != earlier.do or (command.kind != earlier.kind and earlier.kind):
        return False
    if command.do in ("stop", "hold") or (command.units and command.x < 0 and not command.target):
        return not set(command.units).isdisjoint(earlier.units)
    if command.do in ("attack", "sell"):
        return command.target == earlier.target
    has_place = command.units or command.do == "rally"
    return not has_place or distance((command.x, command.y), (earlier.x, earlier.y)) <= SAME_PLACE


def ids_of(units: Iterable[Own]) -> list[str]:
    return [f"#{unit.id}" for unit in units]


def mine(view: View) -> list[WrittenOrder]:
    """Keep one harvester in the making."""
    kinds = [name for name, kind in view.kinds.items() if kind.mines]
    idle = [name for base in view.buildings if not base.queue for name in kinds if name in base.kind.makes]
    return [{"produce": name} for name in idle[:1]]


def put_to_work(view: View) -> list[WrittenOrder]:
    idle = [unit for unit in view.units if unit.kind.mines and unit.order in ("idle", "hold")]
    return [{"harvest": ids_of(idle)}] if idle else []


def spend(enemy: tuple[tuple[str, int], ...], view: View) -> list[WrittenOrder]:
    """A harvester, the best fighter at each producer, and another producer if scrap is left."""
    orders = mine(view)
    for producer in producers(view):
        if len(producer.queue) < 2 and (kinds := makeable(view, [producer])):
            orders.append({"produce": best_against(view, kinds, enemy).name, "producer": f"#{producer.id}"})
    if not view.construction and (view.scrap >= SPARE or not producers(view)):
        makers = [base.kind for base in producers(view)] + [k for k in view.kinds.values() if k.makes]
        orders += [{"build": kind.name} for kind in makers if kind.buildable][:1]
    return orders


def spend_surplus(
    real: tuple[tuple[int, int], ...], enemy: tuple[tuple[str, int], ...], view: View
) -> list[WrittenOrder]:
    """Spend, if it has more in hand than it really had. `real` is that scrap at each tick."""
    return spend(enemy, view) if view.scrap >= dict(real).get(view.tick, view.scrap) + SURPLUS else []


def make_only(name: str, view: View) -> list[WrittenOrder]:
    free = [base for base in producers(view) if name in base.kind.makes and len(base.queue) < 2]
    return [{"produce": name, "producer": f"#{base.id}"} for base in free]


def makeable(view: View, makers: list[Own]) -> list[Kind]:
    standing = [building.kind.name for building in view.buildings]
    kinds = dict.fromkeys(view.kinds[name] for maker in makers for name in maker.kind.makes)
    return [kind for kind in kinds if kind.armed and not kind.lacks(standing)]


def best_against(view: View, kinds: list[Kind], enemy: tuple[tuple[str, int], ...]) -> Kind:
    """`enemy` is the health of each kind that it has seen. With none, whatever can hit the ground will do."""
    ours = force_of(view.units)
    theirs: Force = {view.kinds[name]: health for name, health in enemy}

    def merit(kind: Kind) -> tuple[int, bool]:
        batch = {kind: 100 * 1000 // max(1, kind.cost)}
        return odds_for(view.kinds).of(joined(ours, batch), theirs), kind.hits_ground

    return max(kinds, key=merit)
