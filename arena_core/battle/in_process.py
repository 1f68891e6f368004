"""A battle held in this process: it plays each round as soon as every outside seat has ended it."""

from collections.abc import Callable
from typing import TypeVar

from arena_core.battle.copying import copy_of
from arena_core.battle.engine import Engine
from arena_core.battle.seat import EngineSeat
from arena_core.battle.turn import OpenTurn
from arena_core.errors import BadInput
from arena_core.records.schema import Colour

T = TypeVar("T")


class InProcessBattle:
    """A call that breaks off, as on Ctrl-C, may leave the world half way through a tick.

    The record is still whole, so the next call builds the world again from it.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # While a call is under way: its round, and the outside seats' turns as they were before it.
        self._before: tuple[int, dict[Colour, OpenTurn]] | None = None
        for agent in engine.agents.values():
            agent.may_use_stdout = True
        self._play_due_rounds()

    @property
    def engine(self) -> Engine:
        if self._before:
            self._recover(*self._before)
        return self._engine

    def seat(self, colour: Colour) -> EngineSeat:
        return self.engine.seats[colour]

    def change(self, colour: Colour, act: Callable[[EngineSeat], T]) -> T:
        """Make a call that may change a seat's turn, and play any rounds that are then due."""
        engine = self.engine
        turns = {side: engine.seats[side].turn for side in engine.outside}
        self._before = engine.round, turns | {colour: copy_of(turns[colour])}
        try:
            result = act(engine.seats[colour])
        except BadInput:
            self._before = None  # A refused call changes nothing.
            raise
        self._play_due_rounds()
        self._before = None
        return result

    def close(self) -> None:
        self._engine.close()

    def _play_due_rounds(self) -> None:
        engine = self._engine
        while not engine.over and not engine.waiting_for():
            engine.play_round()
        if engine.over:
            engine.close()

    def _recover(self, number: int, turns: dict[Colour, OpenTurn]) -> None:
        self._engine.close()
        self._engine = Engine(self._engine.record, self._engine.agents)
        if self._engine.round == number and not self._engine.over:
            for colour, turn in turns.items():
                self._engine.seats[colour].turn = turn
        self._play_due_rounds()
        self._before = None
