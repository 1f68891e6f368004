"""Seat llm's models in Battle Drones, and read how they thought.

Every `llm` command imports this module, so it imports nothing of the game until something of ours is used.
"""

import sys
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click
import llm

from llm_tools_battledrones.providers.llm_commands import before_prompting, log_path

if TYPE_CHECKING:
    from llm_tools_battledrones.commentator import BattleDronesReplay as BattleDronesReplay
    from llm_tools_battledrones.toolbox import BattleDrones as BattleDrones

# This is the first of our code that llm runs, and most of its start-up is still to come.
if sys.argv[1:2] == ["battledrones"]:
    from arena_server import interrupts

    interrupts.take_over()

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


def _make_log_first(tools: Sequence[str], database: str | None) -> None:
    """Two `llm` processes that start together crash if both must create the database that they log to."""
    if any(tool.startswith("BattleDrones(") for tool in tools) or str(database).endswith(".logs.db"):
        from llm_tools_battledrones.logs import make_shared_log

        make_shared_log(log_path(database))


@llm.hookimpl
def register_commands(cli: click.Group) -> None:
    cli.add_command(_LazyCommand("battledrones", help="Let models play a real-time strategy game."))
    before_prompting(cli, _make_log_first)


@llm.hookimpl
def register_tools(register: Callable[..., None]) -> None:
    for toolbox in _TOOLBOXES.values():
        register(resolve_name(toolbox))


@llm.hookimpl
def register_models(register: Callable[..., None]) -> None:
    from llm_tools_battledrones.cadet import AsyncCadet, Cadet

    register(Cadet(), AsyncCadet())
