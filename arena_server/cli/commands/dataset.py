"""`arena dataset`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from arena_core import files
from arena_core.battle.dataset import answers_in_words, turns_of
from arena_core.errors import BadInput
from arena_core.records.schema import COLOURS
from arena_core.records.store import find_records, read_records
from arena_core.text import counted, printable
from arena_server.cli.options import PATH, echo_json, echo_skipped, json_flag, records_argument, warn
from arena_server.cli.sharing import output_file


@click.command()
@records_argument
@click.option("-o", "--out", type=PATH, default="turns.jsonl", metavar="F.jsonl", show_default=True)
@click.option("--side", type=click.Choice(COLOURS, case_sensitive=False), help="Only this side's turns.")
@click.option(
    "--calls",
    type=click.Choice(["tools", "text"], case_sensitive=False),
    help="Write each answer as a tool call, or as JSON text.  [default: as the player gave it]",
)
@json_flag
def dataset(records: Sequence[Path], out: Path, side: str | None, calls: str | None, as_json: bool) -> None:
    """Write each turn of these battles as chat messages, for fine-tuning.

    A line holds what the player was shown, what it answered, the results of its orders and the battle's
    outcome. Commanders write no orders, so their turns are left out.
    """
    paths = list({path.resolve(): path for path in find_records(records)}.values())
    out = output_file(out, Path("turns"), ".jsonl")
    if out.name.lower().endswith(".tools.jsonl"):
        raise BadInput(f"Cannot write to {out}, which is the name of a battle's log; give -o another.")
    totals = {"turns": 0, "battles": 0, "inexact": 0}

    def lines() -> Iterator[bytes]:
        for turns in _battles(paths, side, calls):
            totals["battles"] += bool(turns)
            totals["turns"] += len(turns)
            totals["inexact"] += sum(not turn["exact"] for turn in turns)
            yield from (json.dumps(turn).encode() + b"\n" for turn in turns)
        if not totals["turns"]:
            raise BadInput(
                "There are no turns to write: only commanders played, or no round has been played."
            )

    files.replace(out, lines())
    if totals["inexact"]:
        warn(
            f"The wording of an earlier edition cannot be rebuilt, so {counted(totals['inexact'], 'turn')} "
            'have today\'s wording instead, and are marked "exact": false.'
        )
    if as_json:
        echo_json({"file": out, **totals})
    else:
        written = f"{counted(totals['turns'], 'turn')} of {counted(totals['battles'], 'battle')}"
        click.echo(printable(f"Wrote {written} to {out} ({out.stat().st_size / 1e6:.1f} MB)."))


def _battles(paths: list[Path], side: str | None, calls: str | None) -> Iterator[list[dict[str, Any]]]:
    """The turns of each record. Among several, one that does not replay is named and passed over."""
    for path, record in read_records(paths, echo_skipped):
        sides = [c for c in COLOURS if side in (None, c) and answers_in_words(record.seats[c])]
        try:
            yield turns_of(record, sides, calls) if sides else []
        except BadInput as problem:
            if len(paths) == 1:
                raise
            echo_skipped(f"{path}: {problem}")
