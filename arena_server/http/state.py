"""A battle at one moment, as the terminal and the control URL show it."""

import time
from dataclasses import dataclass
from typing import Any

from arena_core.records.schema import Colour, End, Standing, Usage


@dataclass(frozen=True)
class SideState:
    player: str
    name: str  # the player with its settings
    standing: Standing
    usage: Usage
    awaited: bool  # the round cannot close without it
    present: bool  # it has called since this server took the battle


@dataclass(frozen=True)
class State:
    round: int
    rounds: int
    tick: int
    max_ticks: int
    end: End | None
    opened: float  # when this round did, by `time.monotonic`
    sides: dict[Colour, SideState]
    radio: tuple[tuple[int, Colour, str], ...]

    def waiting_for(self) -> list[Colour]:
        return [colour for colour, side in self.sides.items() if side.awaited]

    def waited(self) -> float:
        """Seconds since this round opened."""
        return time.monotonic() - self.opened

    def as_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "rounds": self.rounds,
            "tick": self.tick,
            "over": self.end is not None,
            "end": self.end and self.end.model_dump(),
            "sides": {
                colour: {
                    "player": side.player,
                    **side.standing.model_dump(),
                    "thinking": round(self.waited(), 1) if side.awaited else None,
                    "usage": side.usage.model_dump(),
                }
                for colour, side in self.sides.items()
            },
            "radio": self.radio,
        }
