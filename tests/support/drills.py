"""Playing the instance of a drill with seed 1, whatever its layout is."""

import json

from arena_core import Battle
from arena_core.drills import dealt


def solution(name):
    """The reference's orders, by round."""
    return {int(round): orders for round, orders in json.loads(dealt(name, 1).seats["blue"].source).items()}


def play_on(battle, plan):
    """Give the plan's orders through blue's seat until the drill is over, and return its last answer."""
    while not battle.over:
        battle.seat("blue").observe()
        answer = battle.seat("blue").end_round(plan.get(battle.round, []))
    return answer


def played(name, plan):
    battle = Battle(drill=name, seed=1)
    play_on(battle, plan)
    return battle
