"""Plays a `py:` seat, by calling the user's Python with its `Seat` at each turn."""

import logging
import sys
from collections.abc import Callable
from contextlib import nullcontext
from copy import deepcopy
from threading import Lock
from typing import Any, Final, TypeVar

from arena_core.battle.public_seat import Seat
from arena_core.battle.seat import EngineSeat
from arena_core.battle.turn import OpenTurn
from arena_core.errors import BadInput
from arena_core.players.player import Player
from arena_core.players.python import NamedAgent, failure, file_of
from arena_core.records.schema import Colour, Entry
from arena_core.text import one_line

T = TypeVar("T")

MOST_LATE_CALLS: Final = 100


class _PrintsToStderr:
    """As `redirect_stdout`, but for turns that overlap in several threads."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._outputs: list[Any] = []  # the first is the real one

    def __enter__(self) -> None:
        with self._lock:
            self._outputs.append(sys.stdout)
            sys.stdout = sys.stderr

    def __exit__(self, *error: object) -> None:
        with self._lock:
            sys.stdout = self._outputs.pop()


_TO_STDERR: Final = _PrintsToStderr()


class Agent(Player):
    """It is never shown past rounds, since a call may cost its owner money."""

    def __init__(self, named: NamedAgent, colour: Colour) -> None:
        self._named = named
        self._code = named.load()
        self._play: Callable[[Seat], Any] | None = None  # the code, or its instance
        self._seat = Seat(self, colour)
        self.may_use_stdout = False  # A command keeps that for `--json`.
        self._late_calls = 0
        self._told: set[str] = set()

    def play(self, seat: EngineSeat) -> None:
        """One turn. If the code raises, none of that turn's orders are carried out."""
        self._turn_of, self._late_calls = seat, 0
        observation = seat.turn.observation
        try:
            with nullcontext() if self.may_use_stdout else _TO_STDERR:
                if self._play is None:
                    self._play = self._code() if isinstance(self._code, type) else self._code
                answer = self._play(self._seat)
            if seat.open:
                self._seat.end_round(answer if isinstance(answer, list | tuple | dict) else None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `sys.exit` too, and a task that `asyncio.run` found cancelled
            line = failure(error, file_of(self._code))
            lost = Entry(round=seat.round, side=seat.colour, notes=observation.notes, output=line)
            lost.faults.append("error")
            seat.turn = OpenTurn(observation, lost)
            self._tell(line, seat.round)

    def copy(self) -> "Agent":
        twin = Agent.__new__(Agent)
        vars(twin).update(vars(self), _seat=Seat(twin, self._seat.colour), _told=set(self._told))
        vars(twin).pop("_turn_of", None)  # That is the original's.
        try:
            twin._play = deepcopy(self._play, {id(self._seat): twin._seat})
        except Exception as error:
            cause = one_line(str(error))[:200]
            raise BadInput(f"Cannot copy {self._named.player} ({cause}); give it a __deepcopy__.") from None
        return twin

    def seat(self, colour: Colour) -> EngineSeat:
        if not self._turn_of.open:
            self._late_calls += 1
            if self._late_calls > MOST_LATE_CALLS:  # It is looping, to wait for a round that cannot begin.
                raise BadInput("Your turn has ended; return, and you will be called again for the next.")
        return self._turn_of

    def change(self, colour: Colour, act: Callable[[EngineSeat], T]) -> T:
        return act(self.seat(colour))

    def _tell(self, line: str, number: int) -> None:
        """Once a battle for each line of code."""
        where = line.partition(": ")[0]
        if where not in self._told:
            self._told.add(where)
            logging.getLogger("arena_core").warning("%s lost round %d: %s", self._named.player, number, line)
