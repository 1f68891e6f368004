"""`llm battledrones`: every `arena` command, with model seats."""

from typing import Final

from arena_server import cli

COMMANDS: Final[dict[str, str]] = {
    **cli.COMMANDS,
    "browse": "llm_tools_battledrones.commands.browse:browse",
    "forge": "llm_tools_battledrones.commands.forge:forge",
}

main = cli.Commands(
    "battledrones",
    COMMANDS,
    "llm_tools_battledrones.commands.driver:ModelDriver",
    help="Let models play a real-time strategy game.",
)
