"""What is printed when play stops: the result, the files, and what to try next."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final

import click

from arena_core.analysis.figures import own_entries
from arena_core.prompts.drill import drill_result
from arena_core.prompts.endings import why
from arena_core.records.identity import Identity
from arena_core.records.schema import COLOURS, Colour, Record, Usage
from arena_core.text import clock, counted, one_line, printable
from arena_server.cli.options import command_line, echo_json
from arena_server.cli.terminal.board import possibly, spent, tokens

CAUSE_LENGTH: Final = 200


def report(path: Path, record: Record, as_json: bool, resume_flags: Sequence[str] = ()) -> None:
    """With `as_json` the outcome goes to standard output, and the words for people to standard error."""
    click.echo(summary(path, record, resume_flags), err=as_json)
    if as_json:
        echo_json(outcome(path, record))


def outcome(path: Path, record: Record) -> dict[str, Any]:
    end = record.end
    facts = {"record": path, "winner": end and end.winner, "reason": end and end.reason, "tick": record.tick}
    return facts | ({"score": record.score} if record.drill else {})


def summary(path: Path, record: Record, resume_flags: Sequence[str] = ()) -> str:
    conduct = [line for colour in COLOURS for line in _conduct(record, colour)]
    logs = path.with_suffix(".logs.db")
    files = {"Record:": path, "Log:": logs, "Tool calls:": path.with_suffix(".tools.jsonl")}
    listed = [f"{what:<12}{file}" for what, file in files.items() if file.exists()]
    if record.end is None:
        models = record.has("model")
        heading = "To go on:" if path.exists() else "To go on, with the path that the record now has:"
        advice = [heading, f"  {command_line('resume', path, *resume_flags, with_models=models)}"]
    else:
        commands = [command_line(name, path) for name in ("watch", "stats", "replay")]
        if logs.exists():
            commands.append(command_line("browse", path, with_models=True))
        advice = ["Try next:", *(f"  {command}" for command in commands)]
    return printable("\n".join(["", result(record), *conduct, "", *listed, "", *advice]))


def _conduct(record: Record, colour: Colour) -> Iterator[str]:
    """What a side spent and got wrong. A script or a bot has no other way to tell its author."""
    name = colour.title()
    usage, unknown = record.usage[colour], Usage()
    for _, side, worst in record.possibly_spent:
        if side == colour:
            unknown.add(worst)
    if tokens(usage) or unknown.responses:
        yield f"{name} used {spent(usage)}{possibly(unknown)}."
    entries = own_entries(record, colour)
    if faulty := [entry for entry in entries if entry.faults]:
        first = faulty[0]
        cause = one_line(first.output.rpartition("\n")[2] or first.faults[0])[:CAUSE_LENGTH]
        yield f"{name} had a fault in {counted(len(faulty), 'round')}, first in round {first.round}: {cause}"
    refused = [
        (entry.round, result.message)
        for entry in entries
        for result in entry.results
        if result.refusal in ("syntax", "rule")
    ]
    if refused and record.seats[colour].kind in ("scripted", "bot", "py"):
        round, cause = refused[0][0], one_line(refused[0][1])[:CAUSE_LENGTH]
        yield f"{name} had {counted(len(refused), 'order')} refused, first in round {round}: {cause}"


def result(record: Record) -> str:
    end, time = record.end, clock(record.tick)
    if end is None:
        return f"The battle is unfinished at {time}."
    if record.drill:
        player = Identity.of(record.seats["blue"]).name
        return f"In {record.drill.name}, seed {record.seed}, {player} scored {drill_result(record.drill)}."
    cause = why(end.reason, end.loser, bool(record.rules.start.buildings))
    if end.winner is None or end.loser is None:
        return f"{'A draw' if end.is_result else 'No result'} at {time}: {cause}."
    won, lost = (Identity.of(record.seats[colour]).name for colour in (end.winner, end.loser))
    return f"{end.winner.title()} ({won}) beat {end.loser} ({lost}) at {time}: {cause}."
