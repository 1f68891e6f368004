"""A record's turns as chat messages for fine-tuning. It runs no player's code."""

import json
from collections.abc import Collection
from typing import Any

from arena_core.battle.engine import Engine
from arena_core.battle.public_seat import offered_tools
from arena_core.battle.showing import briefing_in, observation_in
from arena_core.editions import PROMPT_VERSION, SIM_REVISION
from arena_core.players.player import Player
from arena_core.prompts.system import seat_prompt
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Entry, Record, SeatInfo
from arena_core.view.model import Observation


def answers_in_words(seat: SeatInfo) -> bool:
    """A commander gives commands between rounds instead, and `scripted` with no script does nothing."""
    return seat.kind != "ai" and (seat.kind != "scripted" or seat.source is not None)


class _Witness(Player):
    """Sits in a seat while its battle is replayed, and keeps what it is shown at each turn."""

    def __init__(self) -> None:
        self.shown: dict[int, Observation] = {}

    def recall_turn(self, observation: Observation, faults: list[str]) -> None:
        self.shown[observation.round] = observation


def turns_of(record: Record, sides: Collection[Colour], calls: str | None = None) -> list[dict[str, Any]]:
    """A line for each turn that these sides took. `calls` is tools or text, or None for each player's own."""
    exact_from = _wording_holds_from(record)
    witnesses = {colour: _Witness() for colour in COLOURS}
    Engine(record, witnesses)
    systems: dict[Colour, str] = {}
    tools, lines = offered_tools(), []
    for entry in record.log:
        seat, observation = record.seats[entry.side], witnesses[entry.side].shown.get(entry.round)
        # A branch's earlier turns are its parent's, and were not shown to these players.
        if (
            entry.side not in sides
            or observation is None
            or entry.missed
            or (record.drill and entry.side == "red")
        ):
            continue
        settings = (seat.settings if seat.kind == "model" else {}) | ({"calls": calls} if calls else {})
        if entry.side not in systems:
            rules = briefing_in(record, observation.view)
            playbook = seat.source if seat.kind == "model" else None
            systems[entry.side] = seat_prompt(rules, settings, seat.prompt, playbook)
        by_text = settings.get("calls") == "text"
        shown = observation_in(record, observation, settings.get("observation") == "json")
        messages = [
            {"role": "system", "content": systems[entry.side]},
            {"role": "user", "content": shown},
            _answer(entry, observation, by_text),
        ]
        offered = {} if by_text else {"tools": [{"type": "function", "function": tool} for tool in tools]}
        exact = exact_from is not None and entry.round >= exact_from
        lines.append({"messages": messages, **offered, **_facts(record, entry), "exact": exact})
    return lines


def _wording_holds_from(record: Record) -> int | None:
    """The first round that was played under today's wording, or None if none was."""
    if record.prompt is None:  # Only bots and scripts played, so the sim's revision says when that was.
        return 0 if record.rules.revision == SIM_REVISION else None
    if record.prompt != PROMPT_VERSION or record.upgrade:
        return None
    return max((change.round for change in record.changes if change.what == "prompt"), default=0)


def _answer(entry: Entry, observation: Observation, by_text: bool) -> dict[str, Any]:
    """All that the player did in its turn, as the one call that would have done it."""
    arguments: dict[str, Any] = {"orders": entry.orders}
    if entry.notes != observation.notes:
        arguments["notes"] = entry.notes
    if entry.radio:
        arguments["radio"] = entry.radio
    if entry.wait > 1:
        arguments["rounds"] = entry.wait
    if by_text:
        return {"role": "assistant", "content": _json(arguments)}
    function = {"name": "wait" if entry.wait > 1 else "end_round", "arguments": _json(arguments)}
    call = {"id": f"call{entry.round:05}", "type": "function", "function": function}
    return {"role": "assistant", "content": "", "tool_calls": [call]}


def _facts(record: Record, entry: Entry) -> dict[str, Any]:
    end = record.end
    outcome = "unfinished" if end is None else {None: "drawn", entry.side: "won"}.get(end.winner, "lost")
    return {
        "record": record.id,
        "side": entry.side,
        "player": Identity.of(record.seats[entry.side]).name,
        "round": entry.round,
        "results": [result.model_dump() for result in entry.results],
        "faults": entry.faults,
        "outcome": outcome if end is None or end.is_result else end.reason,
        "end": end and end.model_dump(),
    } | ({"score": record.score} if record.drill else {})


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
