"""`llm battledrones`: every `arena` command, with model seats, and those that need llm."""

from arena_server import cli

COMMANDS = cli.COMMANDS | {name: f"{__name__}.{name}:{name}" for name in cli.PLUGIN_ONLY}
ABOUT = "Let models play a real-time strategy game."

main = cli.Commands("battledrones", COMMANDS, f"{__name__}.driver:ModelDriver", ABOUT)
