"""A seat as a player outside the server reaches it, over HTTP or MCP: calls that may wait for a turn."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Final, Literal

from arena_core.errors import BadInput
from arena_core.match.record import Colour
from arena_core.match.seat import Seat
from arena_core.tools.catalogue import TOOLS
from arena_server.battle import Battle
from arena_server.exits import Paused

ENDS_ROUND: Final = ("end_round", "wait")
GAP_SECONDS: Final = 0.02


@dataclass(frozen=True)
class Answer:
    text: str
    round: int
    turn: Literal["open", "ended", "over"]
    waits: bool = False  # The text is to be followed by the seat's next observation.


class OutsideSeat:
    def __init__(self, battle: Battle, colour: Colour) -> None:
        self.battle = battle
        self.colour = colour
        self._one_at_a_time = asyncio.Lock()
        self._shown = 0  # the last round that the player was shown
        self._ended = -1  # and the last that it ended itself

    async def status(self) -> dict[str, Any]:
        async with self._seat() as seat:
            return seat.status()

    async def sync(self, format: str | None = None) -> dict[str, Any]:
        """The status and the observation, once it is this seat's turn or the battle is over."""
        while True:
            async with self._seat() as seat:
                status = seat.status()
                if status["open"] or status["over"]:
                    self._shown = seat.round
                    return {**status, "observation": seat.observation(format)}
                next_round = self.battle.next_round
            await next_round.wait()

    async def call(self, tool: str, arguments: dict[str, Any]) -> Answer:
        """Carry out a tool call, without waiting for the next turn."""
        # Shielded: a call that has arrived takes effect, even if its sender hangs up at once.
        answer = await asyncio.shield(self._call(tool, arguments))
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def finish(self, answer: Answer) -> Answer:
        """Wait for the observation that an answer lacks."""
        if not answer.waits:
            return answer
        status = await self.sync()
        return _answer(answer.text + status["observation"], status)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Answer | Exception:
        try:
            async with self._seat() as seat:
                was_open = seat.open
                reply = seat.call(tool, self._on_time(tool, arguments, seat.round))
                if tool == "observe":
                    self._shown = seat.round
                if was_open and not seat.open:
                    self._ended = seat.round
                return _answer(reply.text, seat.status(), reply.waits)
        except (BadInput, Paused) as refusal:
            return refusal  # Raised here, asyncio would log it whenever the sender had gone.

    def _on_time(self, tool: str, arguments: dict[str, Any], now: int) -> dict[str, Any]:
        """A call meant for a round that the clock closed is late, not repeated, so it applies to this one."""
        if not self.battle.clock or tool not in ("orders", *ENDS_ROUND):
            return arguments
        meant = getattr(TOOLS[tool].parse(arguments), "round", None)
        late = self._ended < (self._shown if meant is None else meant) < now
        return {**arguments, "round": now} if late else arguments

    @asynccontextmanager
    async def _seat(self) -> AsyncIterator[Seat]:
        # However many calls one seat sends at once, they come one at a time, with gaps for everyone else.
        crowded = self._one_at_a_time.locked()
        async with self._one_at_a_time:
            await asyncio.sleep(GAP_SECONDS if crowded else 0)
            async with self.battle.between_rounds() as match:
                self.battle.greet(self.colour)
                yield match.seats[self.colour]


def _answer(text: str, status: dict[str, Any], waits: bool = False) -> Answer:
    turn: Literal["open", "ended", "over"] = (
        "over" if status["over"] else "open" if status["open"] else "ended"
    )
    return Answer(text, status["round"], turn, waits)
