"""One URL for all that an outside player plays in a bench. It leads to one battle at a time."""

import asyncio
import threading
from typing import Any, Final

from arena_core.battle.seat import Reply
from arena_core.prompts import replies
from arena_server.http.seat import OutsideSeat
from arena_server.http.served import ServedBattle

ASK_AGAIN_AFTER: Final = 20  # seconds that a call waits for the next battle
OPENERS: Final = ("observe", "briefing")


class BenchSeat(OutsideSeat):
    """It stays on a battle that is over until the player, having been told so, asks to see something.

    So a late or repeated `end_round` never reaches the next battle. `offer` is for the server's own thread.
    """

    def __init__(self, first: ServedBattle) -> None:
        super().__init__(first, "blue")
        self.knows_it_is_over = threading.Event()
        self._seat_now = OutsideSeat(first, "blue")
        self._next: ServedBattle | None = None
        self._settled = asyncio.Event()  # set once it is known what comes next, if anything
        self._number = 1
        self._told = False  # that this battle is over
        self._status_told = False  # and by `status` or `sync`, which say how it ended
        self._briefing = ""  # the last that it read

    def offer(self, battle: ServedBattle | None) -> None:
        """What comes after this battle. With None, the bench is over."""
        self._next = battle
        self._settled.set()

    async def status(self) -> dict[str, Any]:
        if self._status_told:
            self._move_on()
        return await self._with_bench(await self._seat_now.status())

    async def sync(self, format: str | None = None) -> dict[str, Any]:
        if self._status_told:
            await self._settled.wait()
            self._move_on()
        status = await self._with_bench(await self._seat_now.sync(format))
        return status | {"observation": self._going_on(status["observation"], status["over"])}

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        moves_on = tool in OPENERS and self._told
        if moves_on:
            await asyncio.wait(
                [settled := asyncio.create_task(self._settled.wait())], timeout=ASK_AGAIN_AFTER
            )
            settled.cancel()
            if not self._move_on() and self._told:
                self._note_the_end()
                words = replies.BENCH_OVER if self._settled.is_set() else replies.NOT_OPEN_YET
                return Reply(words, self.battle.state.round, "over")
        reply = await self._seat_now.call(tool, arguments)
        if tool == "briefing":
            self._briefing = reply.text
        elif moves_on and await self._has_new_briefing():
            reply = reply._replace(text=replies.NEW_BRIEFING + reply.text)
        return reply._replace(text=self._going_on(reply.text, reply.turn == "over"))

    async def finish(self, reply: Reply) -> Reply:
        if not reply.waits:
            return reply
        reply = await self._seat_now.finish(reply)
        return reply._replace(text=self._going_on(reply.text, reply.turn == "over"))

    def _move_on(self) -> bool:
        if not self._next:
            return False
        self.battle, self._next = self._next, None
        self._seat_now = OutsideSeat(self.battle, "blue")
        self._settled = asyncio.Event()
        self._number += 1
        self._told = self._status_told = False
        return True

    def _going_on(self, text: str, is_over: bool) -> str:
        if not is_over:
            return text
        self._told = True
        if self._note_the_end():
            return text
        return text.replace(replies.NO_MORE_CALLS, replies.GO_ON)

    def _note_the_end(self) -> bool:
        """Whether the bench is over, which the caller is about to say."""
        if self._settled.is_set() and not self._next:
            self.knows_it_is_over.set()
        return self.knows_it_is_over.is_set()

    async def _with_bench(self, status: dict[str, Any]) -> dict[str, Any]:
        is_over = status["over"]
        self._told |= is_over
        self._status_told |= is_over
        bench = {
            "number": self._number,
            "next": is_over and self._next is not None,
            "over": is_over and self._note_the_end(),
            "new_briefing": not is_over and await self._has_new_briefing(),
        }
        return status | {"bench": bench}

    async def _has_new_briefing(self) -> bool:
        return (await self._seat_now.call("briefing", {})).text != self._briefing
