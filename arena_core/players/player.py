"""What the engine asks of a seat that the arena plays itself."""

from dataclasses import dataclass, field
from typing import Any

from arena_core.sim.commands import Command
from arena_core.view.model import Observation, View


@dataclass(slots=True)
class Decision:
    """What a player does with a round."""

    orders: Any = None  # as a model would write them
    notes: str | None = None
    radio: str | None = None
    faults: list[str] = field(default_factory=list)
    output: str = ""  # what a bot printed or raised


class Player:
    """Does nothing. A resumed battle shows a new player every view again, to rebuild its memory."""

    every = 0  # ticks between calls of `act`, a multiple of five; 0 for a player bound to rounds

    def take_turn(self, observation: Observation) -> Decision:
        return Decision()

    def recall_turn(self, observation: Observation, faults: list[str]) -> None:
        """See a round that the record already holds, with the faults that it had."""
        self.take_turn(observation)

    def act(self, view: View) -> list[Command]:
        return []

    def close(self) -> None:
        """Let go of whatever the player holds outside this process."""
