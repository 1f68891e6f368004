"""A seat as a player outside the server reaches it, over HTTP or MCP: calls that may wait for a turn."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Final

from arena_core.battle.seat import EngineSeat, Reply
from arena_core.errors import BadInput, Paused
from arena_core.records.schema import Colour
from arena_server.http.served import ServedBattle

GAP_SECONDS: Final = 0.02


class OutsideSeat:
    def __init__(self, battle: ServedBattle, colour: Colour) -> None:
        self.battle = battle
        self.colour = colour
        self._one_at_a_time = asyncio.Lock()

    async def status(self) -> dict[str, Any]:
        async with self._seat() as seat:
            return seat.status()

    async def sync(self, format: str | None = None) -> dict[str, Any]:
        """The status and the observation, once it is this seat's turn or the battle is over."""
        while True:
            async with self._seat() as seat:
                status = seat.status()
                if status["open"] or status["over"]:
                    return {**status, "observation": seat.observation(format)}
                next_round = self.battle.next_round
            await next_round.wait()

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        """Carry out a tool call, without waiting for the next turn."""
        # Shielded: a call that has arrived takes effect, even if its sender hangs up at once.
        reply = await asyncio.shield(self._call(tool, arguments))
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def finish(self, reply: Reply) -> Reply:
        """Wait for the observation that a reply lacks."""
        if not reply.waits:
            return reply
        status = await self.sync()
        return Reply(
            reply.text + status["observation"], status["round"], "over" if status["over"] else "open"
        )

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Reply | Exception:
        try:
            async with self._seat() as seat:
                return seat.call(tool, arguments)
        except (BadInput, Paused) as refusal:
            return refusal  # Raised here, asyncio would log it whenever the sender had gone.

    @asynccontextmanager
    async def _seat(self) -> AsyncIterator[EngineSeat]:
        # However many calls one seat sends at once, they come one at a time, with gaps for everyone else.
        crowded = self._one_at_a_time.locked()
        async with self._one_at_a_time:
            await asyncio.sleep(GAP_SECONDS if crowded else 0)
            async with self.battle.between_rounds(or_finished=True) as engine:
                self.battle.greet(self.colour)
                yield engine.seats[self.colour]
