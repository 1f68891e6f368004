"""Checking a record from a stranger, by playing it again from the plan with only the player's commands."""

from pathlib import Path
from typing import Final

from arena_core.battle.engine import Engine
from arena_core.errors import BadInput
from arena_core.players.player import Decision, Player
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity
from arena_core.records.schema import Record
from arena_core.records.store import read_record
from arena_core.sim.commands import Command
from arena_core.text import clock
from arena_core.view.model import Observation, View

_SET_UP: Final = {
    "rules": ("sim", "rules", "mutators", "round", "max_ticks", "clock", "open_radio", "adjudicate", "dealt"),
    "map": ("map", "terrain"),
    "seed": ("seed",),
    "incomes": ("income",),
    "prompt": ("prompt",),
    "history": ("branch", "upgrade", "changes"),
}
_ENGINES_OWN: Final = ("place", "handicap")  # commands that no player gives
MOST_COST: Final = 1e9  # dollars for one battle; larger claims could overflow a sum
ROUNDING: Final = 2e-6  # by which two machines' stored win chances may differ


class Recorded(Player):
    """Gives what blue gave as each round opened, which is the only time that a player can."""

    def __init__(self, record: Record) -> None:
        self.every = record.round
        self._opener = record.openers["blue"]
        self._commands = {
            tick: [command for command in commands if command.do not in _ENGINES_OWN]
            for tick, colour, commands in record.turns
            if colour == "blue"
        }

    def take_turn(self, observation: Observation) -> Decision:
        return Decision(orders=[{"opener": self._opener}] if observation.round == 0 else None)

    def act(self, view: View) -> list[Command]:
        return self._commands.get(view.tick, [])


def why_false(job: tuple[Path, Record]) -> str | None:
    """A clause, unless the finished record at the path is what comes of the planned one. No source is run."""
    path, planned = job
    try:
        theirs = read_record(path)
        for what, fields in _SET_UP.items():
            if any(getattr(theirs, field) != getattr(planned, field) for field in fields):
                return f"differs from the edition's plan in its {what}"
        if Identity.of(theirs.seats["blue"]).key != Identity.of(planned.seats["blue"]).key:
            return "names another player"
        if theirs.seats["red"] != planned.seats["red"]:
            return "differs from the edition's plan in its opponent"
        if (theirs.usage["blue"].cost or 0) > MOST_COST:
            return "claims an impossible cost"
        return _why_different(theirs, _played_again(planned, theirs)) if theirs.openers else "has not begun"
    except BadInput as problem:
        return f"cannot be played again ({str(problem).rstrip('.')})"


def _played_again(planned: Record, theirs: Record) -> Record:
    if (player := planned.seats["blue"]).kind == "ai":
        if read_seat(player.player) != player:
            raise BadInput("its player is not one of this edition's commanders")
        engine = Engine(planned)
    else:
        engine = Engine(planned, {"blue": Recorded(theirs)})
        if not planned.drill and theirs.tick == 1 and not any(entry.round for entry in theirs.log):
            engine.forfeit("blue")  # It gave up in round 0, before the commander's first command.
    engine.play_out()
    return planned


def _why_different(theirs: Record, ours: Record) -> str | None:
    assert ours.end
    assert theirs.end
    if ours.tick == theirs.tick == 1 and ours.end.winner == theirs.end.winner == "red" and not ours.drill:
        return None if theirs.bench == ours.bench else "does not have the win chances that it says"
    for their_turn, our_turn in zip(theirs.turns, ours.turns, strict=False):
        if their_turn != our_turn:
            tick, colour, _ = min(their_turn, our_turn, key=lambda turn: turn[:2])
            whose = "its opponent does not give" if colour == "red" else "its player could not have given"
            return f"has commands at {clock(tick)} that {whose}"
    if any(getattr(theirs, field) != getattr(ours, field) for field in ("turns", "hashes", "tick", "end")):
        return "does not go or end as it says"
    if theirs.drill != ours.drill:
        return "does not score as it says"
    return None if _same_checks(theirs, ours) else "does not have the win chances that it says"


def _same_checks(theirs: Record, ours: Record) -> bool:
    one, other = theirs.bench, ours.bench
    if one and other and one.chance is not None and other.chance is not None:
        is_near = abs(one.chance - other.chance) <= ROUNDING
        return is_near and one == other.model_copy(update={"chance": one.chance})
    return one == other
