"""`arena replay`."""

from pathlib import Path

import click

from arena_core.records.replay import check
from arena_core.records.store import read_records
from arena_core.text import clock, counted, one_line, printable
from arena_server.cli import exits
from arena_server.cli.options import echo_json, echo_skipped, json_flag, records_argument
from arena_server.cli.recursive import recursive_flag


@click.command()
@records_argument
@recursive_flag
@click.option("--mirror", is_flag=True, help="Swap the colours, which must change nothing.")
@json_flag
def replay(records: tuple[Path, ...], mirror: bool, as_json: bool) -> None:
    """Re-run battles and check their hashes.

    Exits with 1 if any battle goes differently from its record, or if one of several files cannot be read.
    """
    unread: list[str] = []

    def skip(problem: str) -> None:
        unread.append(problem)
        echo_skipped(problem)

    verdicts = []
    for path, record in read_records(records, skip):
        divergence = check(record, mirror=mirror)
        if divergence:
            verdict = f"FAILED. {divergence.message}"
            if pin := record.pin:
                verdict += one_line(
                    f"; it replayed under version {pin.version}, commit {pin.commit or 'unknown'}"
                )
        else:
            verdict = f"ok, {counted(len(record.hashes), 'checkpoint')} to {clock(record.tick)}"
            verdict += ", mirrored" * mirror + ", unfinished" * (record.end is None)
        click.echo(printable(f"{path}: {verdict}"), err=as_json)
        verdicts.append(
            {
                "record": path,
                "ok": not divergence,
                "tick": record.tick,
                "diverged": divergence and divergence.tick,
            }
        )
    if as_json:
        echo_json(verdicts)
    if unread or not all(verdict["ok"] for verdict in verdicts):
        raise SystemExit(exits.CHECK_FAILED)
