"""The built-in commander gives commands and writes no orders, so the film words the gist of them for it."""

from collections import Counter
from collections.abc import Container
from typing import Any, Final

from arena_core.sim.commands import Command

MOST_MOVES: Final = 3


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
    moves = [command for command in commands if command.do in ("move", "attack_move", "attack", "unload")]
    kept: list[Command] = []
    for command in sorted(moves, key=lambda command: -len(command.units)):
        # It steers a group several times a round, and once is enough to read.
        if moved.isdisjoint(command.units) and any(number in present for number in command.units):
            moved.update(command.units)
            kept.append(command)
    for command in kept[:MOST_MOVES]:
        goal = {"target": command.target} if command.do == "attack" else {"to": [command.x, command.y]}
        orders.append({command.do: [f"#{number}" for number in command.units], **goal})
    orders += [{"build": command.kind} for command in commands if command.do == "build"]
    made: Counter[str] = Counter()
    for command in commands:
        if command.do == "produce":
            made[command.kind] += command.count
    return orders + [{"produce": kind, "count": count} for kind, count in made.items()]
