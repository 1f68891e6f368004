"""Seat llm's models in Battle Drones, and read how they thought.

Every `llm` command imports this module, so it imports nothing of the game until something of ours is used.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click
import llm

if TYPE_CHECKING:
    from llm_tools_battledrones.commentator import BattleDronesReplay as BattleDronesReplay
    from llm_tools_battledrones.toolbox import BattleDrones as BattleDrones

_TOOLBOXES = {
    "BattleDrones": "llm_tools_battledrones.toolbox:BattleDrones",
    "BattleDronesReplay": "llm_tools_battledrones.commentator:BattleDronesReplay",
}


def __getattr__(name: str) -> Any:
    if name not in _TOOLBOXES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(_TOOLBOXES[name])


class _LazyCommand(click.Command):
    """Stands for the real group in `llm --help`, and hands over to it when called."""

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        from llm_tools_battledrones.commands import main

        return main.make_context(*args, **kwargs)


def _make_log(context: click.Context, param: click.Parameter, database: str | None) -> str | None:
    """Two `llm` processes that start together crash if both must create the battle's log that -d names."""
    if database and database.endswith(".logs.db"):
        from llm_tools_battledrones.logs import make_shared_log

        make_shared_log(database)
    return database


@llm.hookimpl
def register_commands(cli: click.Group) -> None:
    cli.add_command(_LazyCommand("battledrones", help="Let models play a real-time strategy game."))
    for name in ("prompt", "chat"):
        next(param for param in cli.commands[name].params if param.name == "database").callback = _make_log


@llm.hookimpl
def register_tools(register: Callable[..., None]) -> None:
    for toolbox in _TOOLBOXES.values():
        register(resolve_name(toolbox))


@llm.hookimpl
def register_models(register: Callable[..., None]) -> None:
    from llm_tools_battledrones.cadet import AsyncCadet, Cadet

    register(Cadet(), AsyncCadet())
