"""Reaching into llm's own commands. Every `llm` command imports this, so it must be quick to import."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click


def before_prompting(cli: click.Group, first: Callable[[Sequence[str], str | None], None]) -> None:
    """Have `llm prompt` and `llm chat` call `first` with their tools and database. llm has no such hook."""

    def wrapped(command: Callable[..., Any]) -> Callable[..., Any]:
        def run(**given: Any) -> Any:
            first(given.get("tools") or (), given.get("database"))
            return command(**given)

        return run

    for command in (cli.commands["prompt"], cli.commands["chat"]):
        command.callback = command.callback and wrapped(command.callback)


def log_path(database: str | None) -> Path:
    """Where llm logs, given its `-d`."""
    from llm.cli import logs_db_path

    return Path(database or logs_db_path())  # type: ignore[no-untyped-call]
