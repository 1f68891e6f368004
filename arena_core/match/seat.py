"""One side's place at a battle: its turns, and the six tools."""

import json
from typing import Any, NamedTuple

from arena_core.errors import BadInput, unknown
from arena_core.match.record import COLOURS, Colour, Entry, Record
from arena_core.match.turn import OpenTurn, outcome_lines
from arena_core.orders.written import order_list
from arena_core.sim.events import Event
from arena_core.sim.world import World
from arena_core.text import clock
from arena_core.tools.arguments import EndRound, Look, Observe, Orders, Wait
from arena_core.tools.briefing import briefing
from arena_core.tools.catalogue import TOOLS
from arena_core.view.data import as_data
from arena_core.view.drawing import close_up
from arena_core.view.look import view_of
from arena_core.view.model import Observation, View
from arena_core.view.text import as_text
from arena_core.view.waking import Lookout


class Reply(NamedTuple):
    text: str
    waits: bool = False  # the caller is to add the seat's observation, once it is open or the battle over


class Seat:
    turn: OpenTurn  # its latest

    def __init__(self, record: Record, world: World, colour: Colour) -> None:
        self.colour = colour
        self.format = "text"
        self.round = 0  # the battle's
        self.events: list[Event] = []  # of this round
        self._record = record
        self._world = world
        self._news: list[Event] = []
        self._lookout = Lookout()
        self._view: View | None = None
        self._start_turn(Entry(round=0, side=colour), "", "")

    def view(self) -> View:
        if self._view is None or self._view.tick != self._world.tick:
            self._view = view_of(self._world, COLOURS.index(self.colour))
        return self._view

    def begin(self, number: int, heard: str, can_wait: bool) -> None:
        """A round opens: start a turn, unless the seat is waiting and nothing wakes it."""
        self.round = number
        self._view = None
        last = self.turn.entry
        reason = self._lookout.news(self.view(), self.events) if can_wait else ""
        self._news += self.events
        self.events = []
        waiting = number < last.round + last.wait
        if reason or not waiting:
            self._start_turn(last, reason if waiting else "", heard)

    def _start_turn(self, last: Entry, woken: str, heard: str) -> None:
        record = self._record
        outcomes = outcome_lines(last.results) + last.cuts
        if last.missed:
            missed = self.turn.observation
            self._news, outcomes = missed.news + self._news, outcomes or missed.outcomes
        observation = Observation(
            self.view(),
            self.round,
            record.rounds,
            self._news,
            outcomes,
            last.notes,
            woken,
            heard,
            record.clock,
        )
        self._news = []
        self.turn = OpenTurn(observation, Entry(round=self.round, side=self.colour, notes=last.notes))

    @property
    def over(self) -> bool:
        return self._record.end is not None

    @property
    def open(self) -> bool:
        return not self.turn.ended and not self.over

    def status(self) -> dict[str, Any]:
        end = self._record.end
        return {
            "side": self.colour,
            "round": self.round,
            "tick": self._world.tick,
            "open": self.open,
            "over": self.over,
            "winner": end.winner if end else None,
        }

    def observation(self, format: str | None = None) -> str:
        """Of its latest turn: a side that is waiting learns nothing until it is woken."""
        as_json = (format or self.format) == "json"
        if self.over:
            return json.dumps(self.status() | {"result": self._result()}) if as_json else self._result()
        self.turn.seen = self.turn.engaged = True
        if as_json:
            return json.dumps(as_data(self.turn.observation), ensure_ascii=False, separators=(",", ":"))
        ended = "" if self.open else "\nYou have ended this round. Call end_round to wait for your next."
        return as_text(self.turn.observation) + ended

    def _result(self) -> str:
        end = self._record.end
        assert end is not None
        how = {
            "hq": "by destruction",
            "time": "time ran out",
            "resign": "by resignation",
            "forfeit": "by forfeit",
        }[end.reason]
        verdict = "it is a draw" if end.winner is None else f"{end.winner} won"
        yours = "" if end.winner is None else " You won." if end.winner == self.colour else " You lost."
        return f"The battle is over at {clock(end.tick)}: {verdict} ({how}).{yours} Make no more calls."

    def call(self, tool: str, given: Any) -> Reply:
        if tool not in TOOLS:
            raise unknown("tool", tool, TOOLS)
        arguments = TOOLS[tool].parse(given)
        if isinstance(arguments, Observe):
            return Reply(
                self.observation(arguments.format if "format" in arguments.model_fields_set else None)
            )
        if self.over:
            return Reply(self._result())
        view = self.turn.observation.view
        if isinstance(arguments, Look):
            return Reply(close_up(view, arguments.x, arguments.y, arguments.r))
        if not isinstance(arguments, Orders):
            return Reply(briefing(view, self._record.clock, self._record.open_radio))
        if arguments.round is not None and arguments.round > self.round:
            raise BadInput(f"Round {arguments.round} has not begun; this is round {self.round}.")
        return self._end(arguments) if isinstance(arguments, EndRound) else self._orders(arguments)

    def _is_late(self, number: int | None) -> bool:
        return not self.open or (number is not None and number < self.round)

    def _orders(self, arguments: Orders) -> Reply:
        if self._is_late(arguments.round):
            now = (
                f"It is round {self.round}: call observe."
                if self.open
                else "Call end_round to wait for your next."
            )
            return Reply(f"That round has ended, so these orders were dropped. {now}")
        lines = self.turn.give(arguments.orders)
        self.turn.engaged = True
        return Reply("\n".join([f"ROUND {self.round}", *lines]))

    def _end(self, arguments: EndRound) -> Reply:
        """A call that is repeated, as after a time-out, must not end a second round."""
        unseen = arguments.round is None and self.round > 0 and not self.turn.engaged
        if self._is_late(arguments.round) or unseen:
            dropped = " Its orders were dropped." if order_list(arguments.orders) else ""
            why = "you had not seen this round" if unseen and self.open else "that round had already ended"
            return Reply(f"This call ended nothing, since {why}.{dropped}\n", waits=True)
        self.turn.give(arguments.orders)
        self.turn.end(
            arguments.notes, arguments.radio, arguments.rounds if isinstance(arguments, Wait) else 1
        )
        return Reply("", waits=True)
