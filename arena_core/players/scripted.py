"""A seat that gives fixed orders by round."""

import json
from typing import Any

from arena_core.errors import BadInput
from arena_core.orders.written import order_list
from arena_core.players.player import Decision, Player
from arena_core.text import quote
from arena_core.view.model import Observation


class Script(Player):
    def __init__(self, source: str, name: str) -> None:
        self.rounds = read_script(source, name)

    def take_turn(self, observation: Observation) -> Decision:
        return Decision(self.rounds.get(observation.round))


def read_script(source: str, name: str) -> dict[int, list[Any]]:
    """A script is a JSON object from round numbers to orders. They are judged when their round comes."""
    keys: list[str] = []

    def remember(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys[:] = [key for key, _ in pairs]  # the outermost object is finished last
        return dict(pairs)

    try:
        script = json.loads(source, object_pairs_hook=remember)
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}, line {error.lineno}: a script must be JSON ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise BadInput(f"{name} is nested too deeply, or holds too long a number, to be a script.") from None
    if not isinstance(script, dict):
        raise BadInput(
            f'{name} must be an object of orders by round, such as {{"0": [{{"opener": "blitz"}}]}}.'
        )
    rounds: dict[int, list[Any]] = {}
    for key in keys:
        if not key.strip().isdecimal() or len(key) > 9:
            raise BadInput(f'{name}: {quote(key)} is not a round; the keys are numbers, such as "3".')
        if int(key) in rounds:
            raise BadInput(f"{name}: round {int(key)} is given twice; put its orders in one list.")
        if not isinstance(script[key], list | dict | None):
            raise BadInput(f"{name}: round {int(key)} must be a list of orders.")
        try:
            rounds[int(key)] = order_list(script[key])
        except BadInput as error:
            raise BadInput(f"{name}, round {int(key)}: {error}") from None
    return rounds
