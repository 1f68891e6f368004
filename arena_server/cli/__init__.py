"""The `arena` command. Each subcommand is imported only when it is asked for."""

import io
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pkgutil import iter_modules, resolve_name
from typing import Any, Final, NoReturn

import click

from arena_core.errors import BadInput, Paused, unknown
from arena_core.text import printable
from arena_server import interrupts
from arena_server.cli import commands, exits

# A command is named after its module.
COMMANDS: Final = {
    module.name: f"{commands.__name__}.{module.name}:{module.name}"
    for module in iter_modules(commands.__path__)
} | {"pin": "arena_server.cli.commands.upgrade:pin"}
PLUGIN_ONLY: Final = ("browse", "check", "forge")


class Commands(click.Group):
    """A group whose commands are `module:name` strings, and which fails with a sentence and a status.

    A command that plays is a function from the group's `driver` class, also such a string, to a command.
    """

    def __init__(self, name: str, registry: Mapping[str, str], driver: str, help: str) -> None:
        settings = {"help_option_names": ["-h", "--help"]}
        # click calls the callback once the subcommand has been imported.
        super().__init__(name, help=help, context_settings=settings, callback=interrupts.command_begins)
        self.registry = registry
        self.driver = driver
        click.custom_version_option(_describe_build)(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self.registry)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.registry:
            if ctx.resilient_parsing:
                return None
            if cmd_name in PLUGIN_ONLY:
                raise BadInput(f"That command comes with the llm plugin; use `llm battledrones {cmd_name}`.")
            raise unknown("command", cmd_name, self.list_commands(ctx))
        found = resolve_name(self.registry[cmd_name])
        command: click.Command = (
            found if isinstance(found, click.Command) else found(resolve_name(self.driver))
        )
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Players write emoji whatever the terminal's encoding is.
                stream.reconfigure(errors="backslashreplace")
        with _one_sentence():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_sentence():
            try:
                return super().invoke(ctx)
            finally:
                interrupts.command_ends()


@contextmanager
def _one_sentence() -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, click.exceptions.NoArgsIsHelpError, click.exceptions.Exit):
        raise  # click deals with these
    except click.UsageError as error:
        _stop(f"Error: {' '.join(error.format_message().split())}", exits.BAD_INPUT)
    except BadInput as error:
        _stop(f"Error: {error}", exits.BAD_INPUT)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        _stop(f"Error: {error.strerror or error}{where}.", exits.BAD_INPUT)
    except sqlite3.OperationalError as error:
        _stop(f"Error: Cannot write the log database: {error}.", exits.BAD_INPUT)
    except BrokenExecutor:
        _stop("Error: A worker process was killed; if memory ran out, lower --parallel.", exits.CHECK_FAILED)
    except Paused as error:
        _stop(f"Paused: {error}", exits.PAUSED)
    except (KeyboardInterrupt, click.Abort):
        _stop(interrupts.SENTENCE, exits.INTERRUPTED)
    except (ImportError, RuntimeError):  # What Python makes of a Ctrl-C in the middle of an import.
        if not interrupts.heard():
            raise
        _stop(interrupts.SENTENCE, exits.INTERRUPTED)


def _stop(sentence: str, status: int) -> NoReturn:
    click.echo(printable(sentence), err=True)
    raise click.exceptions.Exit(status)


def _describe_build(ctx: click.Context) -> str:
    step = find_spec("arena_core.sim.step")
    build = "plain Python" if step and str(step.origin).endswith(".py") else "compiled"
    return f"Battle Drones {version('battledrones-arena')} (sim: {build})"


ABOUT: Final = "Play, serve, check and watch battles that need no model."
main = Commands("arena", COMMANDS, f"{__name__}.driver:Driver", ABOUT)
