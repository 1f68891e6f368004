"""--recursive, for a command whose `records` may be folders."""

from pathlib import Path
from typing import Any, Final

import click

from arena_core.errors import BadInput
from arena_core.files import with_subfolders
from arena_core.records.store import find_records
from arena_server.cli.options import gathered


def _records(given: dict[str, Any]) -> tuple[Path, ...]:
    paths: tuple[Path, ...] = given.pop("records")
    if given.pop("recursive"):
        return tuple(dict.fromkeys(inner for path in paths for inner in with_subfolders(path)))
    if not find_records(paths):
        for path in paths:
            if inner := find_records(with_subfolders(path, depth=2)):
                raise BadInput(
                    f"{path} has no records of its own; add --recursive to read {inner[0].parent}."
                )
    return paths


recursive_flag: Final = gathered(
    "records", _records, click.option("-r", "--recursive", is_flag=True, help="Read subfolders too.")
)
