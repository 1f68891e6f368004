"""What is printed when play stops: the result, the files, and what to try next."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from arena_core.match.record import COLOURS, Record, other
from arena_core.text import clock, one_line, printable
from arena_server.options import command_line, echo_json
from arena_server.terminal.board import spent, tokens


def report(
    path: Path, record: Record, as_json: bool, resume_flags: Sequence[str] = (), **extra: object
) -> None:
    """With `as_json` the outcome goes to standard output, and the words for people to standard error."""
    click.echo(summary(path, record, resume_flags), err=as_json)
    if as_json:
        echo_json({**outcome(path, record), **extra})


def outcome(path: Path, record: Record) -> dict[str, Any]:
    end = record.end
    return {"record": path, "winner": end and end.winner, "reason": end and end.reason, "tick": record.tick}


def summary(path: Path, record: Record, resume_flags: Sequence[str] = ()) -> str:
    used = [
        f"{colour.title()} used {spent(usage)}."
        for colour in COLOURS
        if tokens(usage := record.usage[colour])
    ]
    logs = path.with_suffix(".logs.db")
    files = {"Record:": path, "Log:": logs, "Tool calls:": path.with_suffix(".tools.jsonl")}
    listed = [f"{what:<12}{file}" for what, file in files.items() if file.exists()]
    if record.end is None:
        models = any(seat.kind == "model" for seat in record.seats.values())
        advice = ["To go on:", f"  {command_line('resume', path, *resume_flags, with_models=models)}"]
    else:
        commands = [command_line(name, path) for name in ("watch", "stats", "replay")]
        if logs.exists():
            commands.append(command_line("browse", path, with_models=True))
        advice = ["Try next:", *(f"  {command}" for command in commands)]
    return printable("\n".join(["", result(record), *used, "", *listed, "", *advice]))


def result(record: Record) -> str:
    end, time = record.end, clock(record.tick)
    if end is None:
        return f"The battle is unfinished at {time}."
    if end.winner is None:
        why = {
            "hq": "both HQs fell",
            "time": "time ran out",
            "resign": "both sides resigned",
            "forfeit": "both sides forfeited",
        }
        return f"A draw at {time}: {why[end.reason]}."
    loser = other(end.winner)
    why = {
        "hq": f"{loser}'s HQ fell",
        "time": "time ran out",
        "resign": f"{loser} resigned",
        "forfeit": f"{loser} forfeited",
    }
    won, lost = (one_line(record.seats[colour].player) for colour in (end.winner, loser))
    return f"{end.winner.title()} ({won}) beat {loser} ({lost}) at {time}: {why[end.reason]}."
