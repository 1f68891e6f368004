"""Copies a battle in play, whatever fields its parts have, plain or compiled.

`copy.deepcopy` will not do. It shares the methods of compiled objects with the original, it recurses along
chains of units that have shot at each other until the stack runs out, and it is many times slower.
"""

from collections.abc import Callable
from functools import cache
from types import FunctionType, NoneType
from typing import Any, Final, TypeVar

from pydantic import BaseModel

from arena_core.records.schema import Record
from arena_core.sim.board import Board
from arena_core.sim.events import Event
from arena_core.sim.gait import Gait
from arena_core.sim.kinds import Kind, WeaponKind
from arena_core.sim.sight import Optics, Sight
from arena_core.view.model import Observation, View

T = TypeVar("T")

# What never changes once it is made, or only remembers answers, so that a copy can share it.
_SHARED: Final[frozenset[type]] = frozenset(
    {NoneType, bool, int, float, str, bytes, range, FunctionType}
    | {Board, Gait, Kind, WeaponKind, Optics, Sight, Event, View, Observation}
)


def copy_of(original: T, replacing: dict[int, Any] | None = None) -> T:
    """A copy that shares nothing changeable. `replacing` has ready copies, by the id of their originals."""
    return _Copier(replacing or {}).run(original)


def copy_record(record: Record) -> Record:
    """What a record holds of past rounds never changes, so only the lists that hold them are copied."""
    lists = {name: list(value) for name, value in record if isinstance(value, list)}
    return record.model_copy(update=lists | {"usage": copy_of(record.usage), "seats": copy_of(record.seats)})


@cache
def _is_constant(kind: type) -> bool:
    if issubclass(kind, BaseModel):
        return kind.model_config.get("frozen", False)
    return issubclass(kind, type) or getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)


class _Copier:
    """Takes objects apart as pickle does. Each is made empty when it is met, and filled in later."""

    def __init__(self, copies: dict[int, Any]) -> None:
        self._copies = copies
        self._unfilled: list[tuple[Any, Any]] = []
        self._met: list[object] = []  # kept alive, so that no id is used twice

    def run(self, original: T) -> T:
        twin: T = self._twin(original)
        for empty, state in self._unfilled:
            self._fill(empty, state)
        return twin

    def _twin(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SHARED:
            return value
        if kind is tuple:
            return value if _SHARED.issuperset(map(type, value)) else tuple(map(self._twin, value))
        twin = self._copies.get(id(value))
        if twin is None:
            twin = self._copies[id(value)] = self._make(value, kind)
            self._met.append(value)
        return twin

    def _make(self, value: Any, kind: type) -> Any:
        if kind is list or kind is set:
            return kind(value if _SHARED.issuperset(map(type, value)) else map(self._twin, value))
        if kind is dict:
            if _SHARED.issuperset(map(type, value.values())) and _SHARED.issuperset(map(type, value)):
                return value.copy()
            return {self._twin(key): self._twin(item) for key, item in value.items()}
        parts = "" if _is_constant(kind) else value.__reduce_ex__(4)
        return value if isinstance(parts, str) else self._rebuild(*parts)

    def _rebuild(
        self,
        make: Callable[..., Any],
        arguments: Any,
        state: Any = None,
        items: Any = None,
        pairs: Any = None,
    ) -> Any:
        twin = make(*map(self._twin, arguments))
        for item in items or ():
            twin.append(self._twin(item))
        for key, item in pairs or ():
            twin[self._twin(key)] = self._twin(item)
        if state is not None:
            self._unfilled.append((twin, state))
        return twin

    def _fill(self, empty: Any, state: Any) -> None:
        if hasattr(empty, "__setstate__"):
            empty.__setstate__(self._twin(state))
            return
        for fields in state if isinstance(state, tuple) else [state]:
            for name, value in (fields or {}).items():
                setattr(empty, name, value if type(value) in _SHARED else self._twin(value))
