"""`llm battledrones`: every `arena` command, with model seats."""

from typing import Final

from arena_server import cli

# A name here replaces the `arena` command of that name.
COMMANDS: Final[dict[str, str]] = {
    **cli.COMMANDS,
}

main = cli.Commands("battledrones", COMMANDS, help="Let models play a real-time strategy game.")
