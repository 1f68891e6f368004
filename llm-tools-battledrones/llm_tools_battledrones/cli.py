"""`llm battledrones`: every `arena` command, with model seats."""

from typing import Final

from arena_server import cli

# A name here replaces the `arena` command of that name.
COMMANDS: Final[dict[str, str]] = {
    **cli.COMMANDS,
    "browse": "llm_tools_battledrones.commands.browse:browse",
    "forge": "llm_tools_battledrones.commands.forge:forge",
    "run": "llm_tools_battledrones.commands.run:run",
    "resume": "llm_tools_battledrones.commands.resume:resume",
    "series": "llm_tools_battledrones.commands.series:series",
    "tournament": "llm_tools_battledrones.commands.tournament:tournament",
}

main = cli.Commands("battledrones", COMMANDS, help="Let models play a real-time strategy game.")
