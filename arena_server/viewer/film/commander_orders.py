"""The built-in commander gives commands and writes no orders, so the film words the gist of them for it."""

from collections import Counter
from collections.abc import Container
from typing import Any, Final

from arena_core.sim.commands import Command

MOST_MOVES: Final = 3
MOVES: Final = ("move", "attack_move", "attack", "hold", "unload")


def _goal(command: Command) -> dict[str, Any]:
    if command.do == "attack":
        return {"target": command.target}
    place = {} if command.do == "hold" else {"to": [command.x, command.y]}
    return place | {"prefer": list(command.prefer)}


def as_orders(commands: list[Command], present: Container[int]) -> list[dict[str, Any]]:
    """A round's calldowns, largest troop movements and purchases, as a player would have written them.

    Units made during the round are not `present` at its start, so they have nowhere to set out from.
    """
    orders: list[dict[str, Any]] = [
        {"calldown": command.kind, "at": [command.x, command.y]}
        for command in commands
        if command.do == "calldown"
    ]
    moved: set[int] = set()
    moves = [command for command in commands if command.do in MOVES]
    kept: list[Command] = []
    for command in sorted(moves, key=lambda command: -len(command.units)):
        # It steers a group several times a round, and once is enough to read.
        if moved.isdisjoint(command.units) and any(number in present for number in command.units):
            moved.update(command.units)
            kept.append(command)
    for command in kept[:MOST_MOVES]:
        orders.append({command.do: [f"#{number}" for number in command.units], **_goal(command)})
    orders += [{"build": command.kind} for command in commands if command.do == "build"]
    for do, verb in (("repeat", "produce"), ("end_repeat", "cancel")):
        kinds = dict.fromkeys(command.kind for command in commands if command.do == do)
        orders += [{verb: kind, "repeat": True} for kind in kinds]
    made: Counter[str] = Counter()
    for command in commands:
        if command.do == "produce":
            made[command.kind] += command.count
    return orders + [{"produce": kind, "count": count} for kind, count in made.items()]
