"""What is printed when play stops: the result, the files, and what to try next."""

import shlex
from pathlib import Path
from typing import Any

import click

from arena_core.match.record import COLOURS, Record, other
from arena_core.text import clock, one_line, printable
from arena_server.options import echo_json, program
from arena_server.terminal.board import spent


def report(path: Path, record: Record, as_json: bool, **extra: object) -> None:
    """With `as_json` the outcome goes to standard output, and the words for people to standard error."""
    click.echo(printable(summary(path, record)), err=as_json)
    if as_json:
        echo_json({**outcome(path, record), **extra})


def outcome(path: Path, record: Record) -> dict[str, Any]:
    end = record.end
    return {"record": path, "winner": end and end.winner, "reason": end and end.reason, "tick": record.tick}


def summary(path: Path, record: Record) -> str:
    lines = ["", result(record)]
    lines += [
        f"{colour.title()} used {spent(usage)}."
        for colour in COLOURS
        if (usage := record.usage[colour]).input or usage.output
    ]
    logs = path.with_suffix(".logs.db")
    files = {"Record": path, "Log": logs, "Tool calls": path.with_suffix(".tools.jsonl")}
    lines += ["", *(f"{what + ':':<12}{file}" for what, file in files.items() if file.exists()), ""]

    quoted, with_llm = shlex.quote(str(path)), program(with_models=True)
    if record.end is None:
        models = any(seat.kind == "model" for seat in record.seats.values())
        return "\n".join([*lines, "To go on:", f"  {program(with_models=models)} resume {quoted}"])
    lines += ["Try next:", *(f"  {program()} {command} {quoted}" for command in ("watch", "stats", "replay"))]
    return "\n".join(lines + [f"  {with_llm} browse {quoted}"] * logs.exists())


def result(record: Record) -> str:
    end, time = record.end, clock(record.tick)
    if end is None:
        return f"The battle is unfinished at {time}."
    if end.winner is None:
        why = {
            "hq": "both HQs fell",
            "time": "time ran out with the sides level",
            "resign": "both sides resigned",
            "forfeit": "both sides forfeited",
        }
        return f"A draw at {time}: {why[end.reason]}."
    loser = other(end.winner)
    why = {
        "hq": f"{loser}'s HQ fell",
        "time": f"time ran out with {end.winner} ahead",
        "resign": f"{loser} resigned",
        "forfeit": f"{loser} forfeited",
    }
    won, lost = (one_line(record.seats[colour].player) for colour in (end.winner, loser))
    return f"{end.winner.title()} ({won}) beat {loser} ({lost}) at {time}: {why[end.reason]}."
