"""Proves a model's set-up in a few requests, each sent as a battle would send it."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any, Final

import httpx2
import llm
from llm.parts import ReasoningPart

from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.seat import EngineSeat
from arena_core.prompts.system import seat_prompt
from arena_core.records.schema import SeatInfo, Spend, Usage
from arena_core.text import counted, quote
from llm_tools_battledrones.driver.retrying import ProviderDown, RetryingClient
from llm_tools_battledrones.driver.turn import ModelTurn, offered_tools
from llm_tools_battledrones.providers.answer import Answer

REQUESTS: Final = 4  # if the model takes one for its turn
_MOST_REQUESTS_A_TURN: Final = 4
_ROUNDS_PLAYED: Final = 36  # by commanders, so that the model's turn has a base and an army to think about
_COMMANDER: Final = "ai:balanced:easy"

# Words that a model can repeat only if it was shown them.
FIRST, LAST, PASSWORD = "marmalade", "harpsichord", "tumbleweed"
_NO_ROUND: Final = "This is a check of your set-up, not a round. "
ASK_WORDS: Final = _NO_ROUND + "Reply with the first check word and the last check word, and nothing else."
ASK_CALL: Final = _NO_ROUND + "Call observe. Its result is a password. Then reply with that password."


@dataclass
class Check:
    name: str
    ok: bool
    detail: str
    needed: bool = True  # to play; the others only save money, or add to what can be read afterwards


class Checker:
    def __init__(self, seat: SeatInfo, client: RetryingClient) -> None:
        self.turn: Spend | None = None  # what the model's turn took, once it has played one
        self.answers: list[Answer] = []
        self._client = client
        self._settings = client.configured.settings
        engine = _under_way()
        self._tools = offered_tools(self._settings, engine.record.rules.revision)
        self._seat = engine.seats["blue"]
        self._seat.format = self._settings.observation
        prompt = seat_prompt(self._seat.call("briefing", {}).text, seat.settings, seat.prompt, None)
        self._system = llm.system(
            f"The first check word is {FIRST}.\n\n{prompt}\n\nThe last check word is {LAST}."
        )

    async def checks(self) -> AsyncIterator[Check]:
        """Each as soon as it is known."""
        try:
            said = _written(await self._ask([llm.user(ASK_WORDS)]))
            yield _repeated("prompt_start", FIRST, said, "the start of the prompt")
            yield _repeated("prompt_end", LAST, said, "the end of the prompt")
            if self._tools:
                async for check in self._tool_checks():
                    yield check
            yield await self._play_turn()
        except ProviderDown as failure:
            yield Check("provider", False, str(failure).rstrip("."))
            return
        for check in _extras(self.answers):
            yield check

    async def _ask(self, messages: list[llm.Message], cap: int | None = None) -> Answer:
        async def keep(answer: Answer) -> None:
            self.answers.append(answer)

        return await self._client.ask([self._system, *messages], self._tools, cap, keep)

    async def _tool_checks(self) -> AsyncIterator[Check]:
        seat = _Password()
        turn = ModelTurn(self._settings, seat, 0, _ignore, lambda *_: None)
        answer = await self._ask(messages := [llm.user(ASK_CALL)])
        told = await turn.take(answer)
        if not turn.usable:
            advice = "serve it with tool calling on, or seat it with calls=text"
            yield Check("tool_call", False, f"it called no tool, and said {quote(answer.text)}; {advice}")
            return
        yield Check("tool_call", True, "it called a tool" + ("" if answer.calls else ", in its reply's text"))
        said = _written(await self._ask([*messages, *answer.messages, *told]))
        yield _repeated("tool_result", PASSWORD, said, "the tool's result")

    async def _play_turn(self) -> Check:
        seat, earlier = self._seat, len(self.answers)
        turn = ModelTurn(self._settings, _InProcess(seat), seat.round, _ignore, lambda *_: None)
        messages = [llm.user(seat.observation())]
        for _ in range(_MOST_REQUESTS_A_TURN):
            answer = await self._ask(messages, turn.tokens_left)
            messages += [*answer.messages, *await turn.take(answer)]
            if turn.ended or turn.given_up:
                break
        if not turn.usable:
            why = "it ran out of output tokens" if answer.capped else f"it said {quote(answer.text)}"
            return Check("turn", False, f"nothing reached the game: {why}")
        self.turn = total(self.answers[earlier:])
        accepted = [result.ok for result in seat.turn.entry.results]
        orders = f"{sum(accepted)} of {counted(len(accepted), 'order')} accepted"
        return Check(
            "turn", True, f"it played in {counted(len(self.answers) - earlier, 'request')}, with {orders}"
        )


def total(answers: list[Answer]) -> Spend:
    usage = Usage()
    for answer in answers:
        usage.add(answer.spend)
    return Spend(**usage.model_dump(exclude={"responses"}))


def _under_way() -> Engine:
    engine = Engine(new_record(_COMMANDER, _COMMANDER))
    while engine.round < _ROUNDS_PLAYED:
        engine.play_round()
    return engine


class _InProcess:
    """Answers a turn's calls as a served seat would."""

    def __init__(self, seat: EngineSeat) -> None:
        self._seat = seat

    async def post(self, route: str, arguments: dict[str, Any] | None = None) -> httpx2.Response:
        reply = self._seat.call(
            route, {key: value for key, value in (arguments or {}).items() if key != "wait"}
        )
        return _response(reply.text, reply.round, reply.turn)


class _Password:
    """Answers every call with the password."""

    async def post(self, route: str, arguments: dict[str, Any] | None = None) -> httpx2.Response:
        return _response(f"The password is {PASSWORD}.", 0, "open")


def _response(text: str, round: int, turn: str) -> httpx2.Response:
    return httpx2.Response(200, text=text, headers={"Battle-Round": str(round), "Battle-Turn": turn})


async def _ignore(fault: str) -> None:
    pass


def _written(answer: Answer) -> str:
    """A model that is told to answer only with calls may put the words in its notes."""
    return answer.text + "".join(json.dumps(call.arguments) for call in answer.calls)


def _repeated(name: str, word: str, said: str, where: str) -> Check:
    if word in said.lower():
        return Check(name, True, f"it repeated a word from {where}")
    return Check(name, False, f"it did not repeat a word from {where}, and said {quote(said)}")


def _extras(answers: list[Answer]) -> list[Check]:
    thought = any(
        isinstance(part, ReasoningPart) and part.text for answer in answers for part in answer.parts
    )
    last = answers[-1].spend
    findings = {
        "reasoning": (thought, "its reasoning can be read", "it showed no reasoning"),
        "usage": (
            all(answer.metered for answer in answers),
            "its tokens are counted",
            "no tokens are reported",
        ),
        "caching": (
            last.cached > 0,
            f"{last.cached:,} of its last {last.input:,} input tokens came from the cache",
            "no input came from a cache, so each turn may pay for the whole prompt",
        ),
        "price": (
            last.cost is not None,
            "its price is known",
            "its price is unknown; add price=INPUT/OUTPUT to its settings, in dollars a million tokens",
        ),
    }
    return [Check(name, ok, yes if ok else no, needed=False) for name, (ok, yes, no) in findings.items()]
