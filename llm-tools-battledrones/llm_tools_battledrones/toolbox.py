"""The `BattleDrones` toolbox: one seat's six tools, for any llm model.

Every `llm` prompt imports this module, so the game is imported only when a toolbox is used.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import MethodType
from typing import Any, Final

import click
import llm

# A model told that the arena has gone should stop, which lets llm log its turn. If not, it is stopped.
MOST_UNANSWERED: Final = 3


class SeatRefused(click.ClickException, ValueError):
    """Not a seat's URL. `llm` shows this kind of error as a sentence."""

    exit_code = 2


class SeatLost(llm.PauseChain, click.ClickException):
    """Ends the chain of a model that keeps calling an arena that has gone."""


@dataclass
class _Turn:
    """The round that the model believes it is playing; None until the server has said."""

    round: int | None = None
    # An async chain starts all of a response's calls at once, and they must arrive as written.
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)


class BattleDrones(llm.Toolbox):  # type: ignore[no-untyped-call]
    """Play one side of a Battle Drones battle, given a seat's URL from `llm battledrones serve`.

    With `pause_at_round_end`, `end_round` and `wait` raise `llm.PauseChain` instead of waiting.
    """

    def __init__(self, seat: str = "", pause_at_round_end: bool = False) -> None:
        from arena_core.errors import BadInput
        from llm_tools_battledrones.client import Client
        from llm_tools_battledrones.providers.strict import keep_arguments_optional

        keep_arguments_optional()
        if not seat:  # As a required argument, a bare `-T BattleDrones` would end in llm's traceback.
            raise SeatRefused(
                """Give a seat, as in -T 'BattleDrones("URL")'; `llm battledrones serve` prints one."""
            )
        try:
            self._client = Client(seat)
        except BadInput as error:
            raise SeatRefused(str(error)) from None
        self._pause = pause_at_round_end
        self._turn = _Turn()
        self._unanswered = 0

    @classmethod
    def method_tools(cls) -> list[llm.Tool]:
        from arena_core.prompts.tools import TOOLS

        return [
            llm.Tool(f"BattleDrones_{name}", tool.description, tool.schema) for name, tool in TOOLS.items()
        ]

    def tools(self) -> Iterable[llm.Tool]:
        for tool in self.method_tools():
            tool.implementation = self._implement(tool.name.removeprefix("BattleDrones_"))
            tool.plugin = getattr(self, "plugin", None)
            yield tool

    def prepare(self) -> None:
        from llm_tools_battledrones.logs import adopt_chat_log

        adopt_chat_log()

    async def prepare_async(self) -> None:
        self.prepare()

    def _implement(self, tool: str) -> MethodType:
        async def implementation(box: BattleDrones, /, **arguments: Any) -> str:
            return await box._call(tool, arguments)

        # llm logs which toolbox a call went to only if it is a bound method.
        return MethodType(implementation, self)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> str:
        from llm_tools_battledrones.client import ArenaGone

        # Taken first, so that a call queued behind `end_round` cannot touch the next round.
        turn = self._turn
        try:
            async with turn.in_order:
                text = await self._send(tool, arguments, turn)
        except ArenaGone as error:
            self._unanswered += 1
            if self._unanswered > MOST_UNANSWERED:
                raise SeatLost(str(error)) from None
            raise
        self._unanswered = 0
        return text

    async def _send(self, tool: str, arguments: dict[str, Any], turn: _Turn) -> str:
        ends_round = tool in ("end_round", "wait")
        if ends_round or tool == "orders":
            if turn.round is None:
                turn.round = (await self._client.post("status")).json()["round"]
            arguments = {**arguments, "round": turn.round}
        if ends_round:
            arguments["wait"] = not self._pause
        response = await self._client.post(tool, arguments)
        now = int(response.headers["Battle-Round"])
        if tool == "observe":
            turn.round = now
        if ends_round:
            if self._pause and response.headers["Battle-Turn"] != "open":
                self._turn = _Turn()
                raise llm.PauseChain(response.text)
            self._turn = _Turn(now)
        return response.text
