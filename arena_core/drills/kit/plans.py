"""Orders for several rounds, as the reference and the enemy give them."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple, Protocol

from arena_core.maps.model import Tile
from arena_core.view.model import Own

Orders = list[dict[str, Any]]
Plan = list[Orders]  # for each round, from the present one


class Placed(Protocol):
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


class EnemyOrder(NamedTuple):
    """What the enemy does in round 1, in blue's frame. Its units are named by their first tiles."""

    verb: Literal["move", "attack_move", "hold"]
    units: list[Tile]
    to: Tile = (0, 0)


def at(thing: Placed) -> Tile:
    return thing.x, thing.y


def ids(things: Iterable[Numbered]) -> list[str]:
    return [f"#{thing.id}" for thing in things]


def squads_of(units: Sequence[Own]) -> list[list[Own]]:
    """One of each kind."""
    kinds = dict.fromkeys(unit.kind for unit in units)
    return [[unit for unit in units if unit.kind is kind] for kind in kinds]


def in_round(number: int, *orders: dict[str, Any]) -> Plan:
    """A plan that gives these orders in one round, and no others."""
    return [list(orders) if each == number else [] for each in range(1, number + 1)]


def merged(plans: Iterable[Plan]) -> Plan:
    nothing: Orders = []
    return [list(chain(*rounds)) for rounds in zip_longest(*plans, fillvalue=nothing)]
