"""`arena upgrade` and `arena pin`: two ways to keep an old battle."""

from pathlib import Path
from typing import Any

import click

from arena_core.build import commit, version
from arena_core.errors import BadInput
from arena_core.records.replay import check
from arena_core.records.schema import End, Pin, Record
from arena_core.records.store import RecordFile, read_record, read_records
from arena_core.records.upgrade import upgraded
from arena_core.rules.load import load_rules
from arena_core.text import clock, one_line
from arena_server.cli import exits
from arena_server.cli.options import PATH, echo_json, echo_skipped, json_flag, records_argument
from arena_server.cli.recursive import recursive_flag


@click.command()
@records_argument
@recursive_flag
@click.option("--rules", "overlay", type=PATH, metavar="FILE", help="TOML laid over today's rules.")
@json_flag
def upgrade(records: tuple[Path, ...], overlay: Path | None, as_json: bool) -> None:
    """Give a battle's commands again under today's rules, as a new record beside the old.

    The new record keeps the original ending beside its own. Of a folder, only the battles that were played
    under other rules are upgraded.
    """
    load_rules(overlay=overlay)
    done: list[dict[str, Any]] = []
    refused = False
    for path, old in read_records(records, echo_skipped):
        try:
            new = _upgrade(path, old, overlay, named=path in records)
        except BadInput as problem:
            _say(f"Cannot upgrade {path}: {str(problem).rstrip('.')}.", aside=True)
            refused = True
            continue
        if new:
            record = read_record(new)
            was = record.upgrade.end if record.upgrade else None
            _say(f"{new}: {_ending(record.end)} (at first, {_ending(was)})", as_json)
            ends = {"end": record.end and record.end.model_dump(), "original_end": was and was.model_dump()}
            done.append({"record": new, "original": path, **ends})
    if not done and not refused:
        _say("Nothing to upgrade: these battles were played under today's rules.", as_json)
    if as_json:
        echo_json(done)
    if refused:
        raise SystemExit(exits.BAD_INPUT)


def _upgrade(path: Path, old: Record, overlay: Path | None, named: bool) -> Path | None:
    rules = load_rules(old.mutators, overlay)
    if not named and (old.upgrade or old.sim == rules.fingerprint()):
        return None
    # From the file's name, not the id inside it, which anyone could have written.
    new = path.with_name(f"{path.stem}-upgraded-{rules.fingerprint()[:6]}.json")
    if new.exists():
        return new
    with RecordFile.create(upgraded(old, rules, new.stem), path.parent) as file:
        return file.path


def _ending(end: End | None) -> str:
    if end is None:
        return "unfinished"
    no_winner = "a draw" if end.is_result else "no result"
    return f"{f'{end.winner} won' if end.winner else no_winner} at {clock(end.tick)}"


@click.command()
@records_argument
@recursive_flag
@json_flag
def pin(records: tuple[Path, ...], as_json: bool) -> None:
    """Replay each record and, if it holds, stamp it with this version as one that replays it."""
    stamp = Pin(version=version(), commit=commit())
    done: list[dict[str, Any]] = []
    for path, _ in read_records(records, echo_skipped):
        with RecordFile.open(path) as file:
            divergence = check(file.record)
            if not divergence and file.record.pin != stamp:
                file.record.pin = stamp
                file.save()
        at = f"version {stamp.version}" + (f", commit {stamp.commit[:12]}" if stamp.commit else "")
        _say(
            f"{path}: " + (f"not pinned, since it {divergence.message}" if divergence else f"pinned to {at}"),
            as_json,
        )
        done.append({"record": path, "pin": None if divergence else stamp.model_dump()})
    if as_json:
        echo_json(done)
    if any(result["pin"] is None for result in done):
        raise SystemExit(exits.CHECK_FAILED)


def _say(line: str, aside: bool) -> None:
    click.echo(one_line(line), err=aside)
