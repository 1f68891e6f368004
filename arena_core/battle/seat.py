"""One side's place at a battle: its turns, and the six tools. Late and repeated calls are settled here."""

import json
from typing import Any, Literal, NamedTuple

from arena_core.battle.showing import briefing_in, observation_in
from arena_core.battle.turn import OpenTurn, outcome_lines
from arena_core.errors import BadInput, unknown
from arena_core.orders.written import order_list
from arena_core.prompts import replies
from arena_core.prompts.arguments import EndRound, Look, Observe, Orders, Wait
from arena_core.prompts.drawing import close_up
from arena_core.prompts.drill import drill_over
from arena_core.prompts.tools import TOOLS
from arena_core.prompts.waking import WakeCheck, since_last_turn
from arena_core.records.schema import COLOURS, Colour, Entry, Record, Spend, Usage
from arena_core.sim.events import Event
from arena_core.sim.world import World
from arena_core.staged.points import earnings_of
from arena_core.view.look import view_of
from arena_core.view.model import Observation, View


class Reply(NamedTuple):
    text: str
    round: int
    turn: Literal["open", "ended", "over"]
    waits: bool = False  # the caller is to add the seat's observation, once it is open or the battle over


class EngineSeat:
    turn: OpenTurn  # its latest

    def __init__(self, record: Record, world: World, colour: Colour) -> None:
        self.colour = colour
        self.format = "text"
        self.round = 0  # the battle's
        self.events: list[Event] = []  # of this round
        self._record = record
        self._world = world
        self._news: list[Event] = []
        self._wake_check = WakeCheck()
        self._least_scrap = 0  # since its last turn
        self._view: View | None = None
        self._shown = 0  # the last round that the player was shown
        self._ended = -1  # and the last that it ended itself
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
        reasons = self._wake_check.news(self.view(), self.events) if can_wait else []
        self._news += self.events
        self.events = []
        waiting = number < last.round + last.wait
        if waiting and can_wait:
            self._least_scrap = min(self._least_scrap, self.view().scrap)
            reasons += since_last_turn(self.view(), self._news, self.turn.observation.view, self._least_scrap)
        if reasons or not waiting:
            self._start_turn(last, "; ".join(reasons) if waiting else "", heard)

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
        self._least_scrap = observation.view.scrap
        verbs = record.drill.verbs if record.drill and self.colour == "blue" else None
        self.turn = OpenTurn(observation, Entry(round=self.round, side=self.colour, notes=last.notes), verbs)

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
        } | ({"score": self._record.score} if self._record.drill else {})

    def spend(self, number: int, spend: Spend) -> None:
        """Count a response. It stays counted even if its round is lost and played again."""
        record = self._record
        record.spends.append((number, self.colour, spend))
        record.usage[self.colour].add(spend)
        for index in reversed(range(len(record.log))):
            entry = record.log[index]
            if entry.round < number:
                break
            if (entry.round, entry.side) == (number, self.colour):
                # A new entry, since copies of a battle share the old one.
                usage = (entry.usage or Usage()).model_copy().add(spend)
                record.log[index] = entry.model_copy(update={"usage": usage})

    def briefing(self) -> str:
        return briefing_in(self._record, self.turn.observation.view)

    def observation(self, format: str | None = None) -> str:
        """Of its latest turn: a side that is waiting learns nothing until it is woken."""
        as_json = (format or self.format) == "json"
        if self.over:
            return json.dumps(self.status() | {"result": self._result()}) if as_json else self._result()
        self.turn.seen = self.turn.engaged = True
        self._shown = self.round
        shown = observation_in(self._record, self.turn.observation, as_json)
        return shown if self.open or as_json else shown + replies.ALREADY_ENDED

    def _result(self) -> str:
        end = self._record.end
        assert end is not None
        if drill := self._record.drill:
            outcomes = outcome_lines(self.turn.entry.results)
            last = Observation(self.view(), self.round, self.round, self._news + self.events, outcomes, "")
            return drill_over(drill, earnings_of(self._world.sides[0], drill), last)
        return replies.battle_over(end.tick, end.winner, end.reason, self.colour)

    def reply(self, text: str, waits: bool = False) -> Reply:
        return Reply(text, self.round, "over" if self.over else "open" if self.open else "ended", waits)

    def call(self, tool: str, given: Any) -> Reply:
        if tool not in TOOLS:
            raise unknown("tool", tool, TOOLS)
        arguments = TOOLS[tool].parse(given)
        if isinstance(arguments, Observe):
            return self.reply(self.observation(arguments.format if arguments.model_fields_set else None))
        if self.over:
            return self.reply(self._result())
        if isinstance(arguments, Look):
            return self.reply(close_up(self.turn.observation.view, arguments.x, arguments.y, arguments.r))
        if not isinstance(arguments, Orders):
            return self.reply(self.briefing())
        meant = self._round_meant(arguments.round)
        return (
            self._end(arguments, meant) if isinstance(arguments, EndRound) else self._orders(arguments, meant)
        )

    def _round_meant(self, named: int | None) -> int | None:
        """A call for a round that the clock closed is late, not repeated, so it applies to this one."""
        if named is not None and named > self.round:
            raise BadInput(replies.too_early(named, self.round))
        overtaken = self._ended < (self._shown if named is None else named) < self.round
        return self.round if self._record.clock and overtaken else named

    def _has_ended(self, number: int | None) -> bool:
        return not self.open or (number is not None and number < self.round)

    def _orders(self, arguments: Orders, meant: int | None) -> Reply:
        if self._has_ended(meant):
            return self.reply(replies.orders_dropped(self.round if self.open else None))
        lines = self.turn.give(arguments.orders)
        self.turn.engaged = True
        return self.reply("\n".join([f"ROUND {self.round}", *lines]))

    def _end(self, arguments: EndRound, meant: int | None) -> Reply:
        """A call that is repeated, as after a time-out, must not end a second round."""
        unseen = meant is None and self.round > 0 and not self.turn.engaged
        if self._has_ended(meant) or unseen:
            had_orders = bool(order_list(arguments.orders))
            return self.reply(replies.ended_nothing(unseen and self.open, had_orders), waits=True)
        self.turn.give(arguments.orders)
        self.turn.end(
            arguments.notes, arguments.radio, arguments.rounds if isinstance(arguments, Wait) else 1
        )
        self._ended = self.round
        return self.reply("", waits=True)
