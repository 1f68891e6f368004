"""Plays one model seat from round to round, over HTTP like any other player."""

from collections import deque
from functools import partial
from itertools import chain, takewhile
from typing import Final

import llm

from arena_core.errors import Paused
from arena_core.prompts.reminders import REMINDERS
from arena_core.prompts.system import seat_prompt
from arena_core.records.schema import Colour, Record
from arena_core.text import one_line
from llm_tools_battledrones.client import Client
from llm_tools_battledrones.driver.battle_log import BattleLog, observation_message
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.driver.turn import PREFIX, ModelTurn, offered_tools

LOST_ROUND: Final = "lost_round"
FORFEIT_AFTER: Final = 5
_NEVER_PLAYED: Final = {
    "tools": "{name} has made no usable tool call in {rounds} rounds; check that it is served with tool "
    "calling on and has room to answer, or seat it with calls=text.",
    "text": "{name} has written no usable JSON in {rounds} rounds; check that it has room to answer.",
}


class NoToolCalls(Paused):
    """A model has yet to make one usable call, which says more about its set-up than about its play."""


class ModelPlayer:
    def __init__(
        self,
        record: Record,
        side: Colour,
        seat: Client,
        control: Client,
        client: RetryingClient,
        battle_log: BattleLog,
    ) -> None:
        self.client = client
        self._settings = self.client.configured.settings
        self._side = side
        self._info = record.seats[side]
        self._seat = seat
        self._control = control
        self._battle_log = battle_log
        self._shown = offered_tools(self._settings, record.rules.revision)
        self._history: deque[list[llm.Message]] = deque(maxlen=self._settings.rounds_remembered)
        first = record.round_at(record.branch.tick) if record.branch else 0
        lost = [
            LOST_ROUND in entry.faults for entry in record.log if entry.side == side and entry.round >= first
        ]
        self._lost_running = len(list(takewhile(bool, reversed(lost))))
        self._has_played = not all(lost)

    async def play(self) -> None:
        """Play until the battle is over."""
        await self._control.post(f"{self._side}/seat", {"format": self._settings.observation})
        system = await self._system()
        status = (await self._seat.post("sync")).json()
        if self._history.maxlen != 0:
            self._history.extend(self._battle_log.history(self._side, before=status["round"]))
        while not status["over"]:
            await self._play_round(system, status["round"], status["observation"])
            status = (await self._seat.post("sync")).json()

    async def _system(self) -> llm.Message:
        briefing, info = (await self._seat.post("briefing")).text, self._info
        return llm.system(seat_prompt(briefing, info.settings, info.prompt, info.source))

    async def _play_round(self, system: llm.Message, round: int, observation: str) -> None:
        battle_log, side = self._battle_log, self._side
        thread = self.client.configured.model.conversation().id
        earlier = [system, *self.client.configured.family.remembered([*chain.from_iterable(self._history)])]
        messages = [observation_message(observation, round)]
        keep = partial(battle_log.answered, round=round, side=side, thread=thread)
        log = partial(battle_log.called, round, side)
        turn = ModelTurn(self._settings, self._seat, round, self._count, log)
        while not (turn.ended or turn.given_up):
            answer = await self.client.ask(earlier + messages, self._shown, turn.tokens_left, keep, round)
            told = await turn.take(answer)
            messages += [*answer.messages, *told]
        if told:
            await battle_log.conclude(side, thread, messages[-1])
        self._history.append(messages)
        self._has_played |= turn.usable
        self._lost_running = 0 if turn.usable else self._lost_running + 1
        if not turn.ended:
            await self._end_round(turn, round)

    async def _end_round(self, turn: ModelTurn, round: int) -> None:
        """End the round for a model that did not, with whatever it has ordered."""
        if self._lost_running >= FORFEIT_AFTER and not self._has_played:
            name = one_line(self.client.configured.name)
            raise NoToolCalls(_NEVER_PLAYED[self._settings.calls].format(name=name, rounds=FORFEIT_AFTER))
        if self._lost_running:
            await self._count(LOST_ROUND)
        if self._lost_running >= FORFEIT_AFTER:
            await self._control.post(f"{self._side}/forfeit")
            return
        await turn.send("end_round", {})
        self._battle_log.called(
            round, self._side, None, llm.ToolCall(f"{PREFIX}end_round", {}), REMINDERS["ended"]
        )

    async def _count(self, fault: str) -> None:
        await self._control.post(f"{self._side}/fault", {"class": fault})
