"""What the commands that write a battle out have in common."""

from pathlib import Path
from typing import Final

import click

from arena_core.errors import BadInput
from arena_core.text import printable
from arena_server.cli.options import Decorator, echo_json, warn
from arena_server.viewer.reasoning import read_reasoning

reasoning_flag: Final[Decorator] = click.option(
    "--reasoning", is_flag=True, help="Include the models' reasoning, from the log database."
)


def reasoning_for(record: Path, wanted: bool) -> dict[int, list[str]]:
    reasoning = read_reasoning(record) if wanted else {}
    if wanted and not reasoning:
        warn(f"There is no reasoning to include: {record.with_suffix('.logs.db')} is missing or holds none.")
    return reasoning


def output_file(out: Path | None, record: Path, suffix: str) -> Path:
    """Where to write. The suffix is insisted on, so that a slip cannot overwrite a record or its log."""
    out = out or Path(record.stem + suffix)
    if out.is_dir():
        out /= record.stem + suffix
    if out.suffix.lower() != suffix or out.resolve() == record.resolve():
        raise BadInput(f"Cannot write to {out}; give -o a new name that ends in {suffix}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    return out


def announce(out: Path, as_json: bool) -> None:
    size = out.stat().st_size
    if as_json:
        echo_json({"file": out, "bytes": size})
    else:
        click.echo(printable(f"Wrote {out} ({size / 1e6:.1f} MB)."))
