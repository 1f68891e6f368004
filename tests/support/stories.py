"""Battles whose story is known, because both sides follow a script."""

import json
from functools import cache

from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.workers import play
from arena_core.records.schema import SeatInfo


def scripted(rounds):
    return SeatInfo(kind="scripted", player="scripted", source=json.dumps(rounds))


def bot(source):
    return SeatInfo(kind="bot", player="bot:mine", source=source)


def storm(round):
    """Orders that overrun a side which does nothing, on the Proving Grounds."""
    if round == 0:
        return [{"opener": "blitz"}]
    start = new_record("scripted", "scripted", Settings(map="proving-grounds")).terrain.enemy_start
    return [{"produce": "stinger"}, {"attack_move": ["army"], "to": list(start)}]


@cache
def _overrun(winner):
    loser = {"1": [{"build": "tech-lab"}, {"produce": "teapot"}]}
    seats = [scripted({"0": storm(0)} | dict.fromkeys(range(1, 60), storm(1))), scripted(loser)]
    return play(
        new_record(*seats[:: 1 if winner == "blue" else -1], Settings(map="proving-grounds", seed=4321))
    )


def overrun(winner="blue"):
    """The winner's stingers destroy a side that only builds a tech-lab, and asks for a teapot."""
    return _overrun(winner).model_copy(deep=True)
