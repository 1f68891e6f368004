"""A seat as the user's own Python has it: the six tools as methods."""

import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar, overload

from pydantic import ValidationError

from arena_core.battle.seat import EngineSeat, Reply
from arena_core.errors import BadInput, first_problem, unknown
from arena_core.prompts.calls import RAW, Call, calls_in, plain_arguments
from arena_core.prompts.reminders import REMINDERS, TEXT_REMINDERS
from arena_core.prompts.replies import NO_JSON, NOT_WAITING, round_lost
from arena_core.prompts.system import MAX_OUTPUT_TOKENS, TOOL_CALLS, system_prompt
from arena_core.prompts.tools import ENDS_ROUND, TOOLS
from arena_core.records.schema import Colour, Spend

T = TypeVar("T")
# A list of orders, one order, or either as JSON text.
GivenOrders = Sequence[Mapping[str, Any]] | Mapping[str, Any] | str


class SeatHolder(Protocol):
    """What a seat's calls go to: a battle in this process, or the turn that an agent is taking."""

    def seat(self, colour: Colour) -> EngineSeat: ...

    def change(self, colour: Colour, act: Callable[[EngineSeat], T]) -> T: ...


@dataclass(frozen=True)
class Prompt:
    """What `llm battledrones run` gives a model beside its observations, with the default settings."""

    system: str
    tools: list[dict[str, Any]]  # each has name, description and parameters, a JSON schema
    reminders: dict[str, str]  # by what went wrong, such as no_tool_call
    tool_calls: int  # the limits for one round that the system prompt states
    max_output_tokens: int


class Seat:
    """One side of a battle, which sees only what the fog allows.

    Bad arguments raise `BadInput` and change nothing. A refused order is a line in the answer, not an error.
    """

    def __init__(self, holder: SeatHolder, colour: Colour) -> None:
        self._holder = holder
        self._colour = colour

    @property
    def colour(self) -> Colour:
        return self._colour

    @property
    def open(self) -> bool:
        """Whether it is this seat's turn."""
        return self._holder.seat(self._colour).open

    def briefing(self) -> str:
        """The rules, the orders and the map, which never change during a battle."""
        return self.call("briefing")

    @overload
    def observe(self, format: Literal["text"] = "text") -> str: ...
    @overload
    def observe(self, format: Literal["json"]) -> dict[str, Any]: ...
    def observe(self, format: str = "text") -> str | dict[str, Any]:
        """What the side knows at the start of its turn, as text or as a dict."""
        shown = self.call("observe", {"format": format})
        return json.loads(shown) if shown.startswith("{") else shown

    def look(self, x: int, y: int, r: int = 6) -> str:
        """A close-up of the terrain within `r` tiles, with what the side can see on it."""
        return self.call("look", {"x": x, "y": y, "r": r})

    def orders(self, orders: GivenOrders, round: int | None = None) -> str:
        """Give orders without ending the round. Returns a line for each: `ok`, or why it was refused."""
        return self.call("orders", {"orders": orders, "round": round})

    def end_round(
        self,
        orders: GivenOrders | None = None,
        notes: str | None = None,
        radio: str | None = None,
        round: int | None = None,
    ) -> str:
        """Give any orders and end the round. Returns the next observation, if the next turn has come."""
        return self.call("end_round", {"orders": orders, "notes": notes, "radio": radio, "round": round})

    def wait(
        self,
        rounds: int,
        orders: GivenOrders | None = None,
        notes: str | None = None,
        radio: str | None = None,
        round: int | None = None,
    ) -> str:
        """As `end_round`, but the next turn comes after this many rounds, or sooner if something happens."""
        arguments = {"rounds": rounds, "orders": orders, "notes": notes, "radio": radio, "round": round}
        return self.call("wait", arguments)

    def call(self, tool: str, arguments: Mapping[str, Any] | str | None = None) -> str:
        """Any of the six tools by name, as a model calls it. Its arguments may be JSON text."""
        if not isinstance(tool, str) or tool not in TOOLS:
            raise unknown("tool", str(tool), TOOLS)
        given = dict(arguments) if isinstance(arguments, Mapping) else arguments or {}
        if isinstance(given, str) and RAW not in (read := plain_arguments(tool, given)):
            given = read
        if tool != "orders" and tool not in ENDS_ROUND:
            return self._holder.seat(self._colour).call(tool, given).text
        return self._act(lambda seat: seat.call(tool, given))

    def answer(self, text: str) -> str:
        """End the round with `end_round`'s arguments as JSON text, as a model without tools writes them.

        With `rounds` it is a `wait`. Text that cannot be read loses the round, and the next
        observation says why.
        """

        def end(seat: EngineSeat) -> Reply:
            try:
                tool, given = _ending_in(text)
                return seat.call(tool, given | {"round": None})
            except BadInput as problem:
                was_open, reply = seat.open, seat.call("end_round", {})
                if was_open:
                    seat.turn.entry.faults.append("bad_json")
                    seat.turn.entry.cuts.append(round_lost(str(problem)))
                return reply

        return self._act(end)

    def spend(
        self,
        *,
        input: int = 0,
        output: int = 0,
        cached: int = 0,
        cost: float | None = None,
        seconds: float = 0,
    ) -> None:
        """Add one response of a model to the record: its tokens, and its cost in US dollars if known.

        `input` includes the `cached` tokens.
        """
        try:
            spend = Spend(input=input, output=output, cached=cached, cost=cost, seconds=seconds)
        except ValidationError as error:
            raise BadInput(f"Bad argument to spend, {first_problem(error)}.") from None
        if spend.cached > spend.input:
            raise BadInput(f"The input includes the cached tokens, so it cannot be less than {spend.cached}.")
        seat = self._holder.seat(self._colour)
        seat.spend(seat.round, spend)

    def prompt(self, calls: Literal["tools", "text"] = "tools") -> Prompt:
        """The words that our own driver would give a model here. Under `text` it has no tools."""
        if calls not in ("tools", "text"):
            raise unknown("way of making calls", str(calls), ("tools", "text"))
        system = system_prompt(self._holder.seat(self._colour).briefing(), calls=calls)
        if calls == "text":
            return Prompt(system, [], REMINDERS | TEXT_REMINDERS, 0, MAX_OUTPUT_TOKENS)
        return Prompt(system, offered_tools(), dict(REMINDERS), TOOL_CALLS, MAX_OUTPUT_TOKENS)

    def _act(self, act: Callable[[EngineSeat], Reply]) -> str:
        def engaged(seat: EngineSeat) -> Reply:
            seat.turn.engaged = True  # No answer is ever lost here, so a call is never a blind repeat.
            return act(seat)

        reply = self._holder.change(self._colour, engaged)
        seat = self._holder.seat(self._colour)
        if reply.waits and (seat.open or seat.over):
            return reply.text + seat.observation()
        return reply.text or NOT_WAITING

    def __repr__(self) -> str:
        return f"<Seat {self._colour}>"


def offered_tools() -> list[dict[str, Any]]:
    """The tools that a driver offers a model. The briefing is in its system prompt instead."""
    return [
        {"name": tool.name, "description": tool.description, "parameters": deepcopy(tool.schema)}
        for tool in TOOLS.values()
        if tool.name != "briefing"
    ]


def _ending_in(text: str) -> Call:
    """The one `end_round` or `wait` in a text, read as a model's is under `calls=text`."""
    calls = calls_in(str(text))
    if len(calls) != 1 or calls[0].name not in ENDS_ROUND or RAW in calls[0].arguments:
        raise BadInput(NO_JSON)
    return calls[0]
