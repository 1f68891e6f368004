"""Reviewing one battle or many from a command, on every core."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from arena_core.analysis.habits import Habits, habits_of, usual_habits
from arena_core.analysis.review import Review, review_file
from arena_core.analysis.review.branch import alternative_record
from arena_core.contests.batch import Job, Value
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.records.identity import labels
from arena_core.records.schema import COLOURS, Colour, Record, RecordHead
from arena_core.records.store import RecordFile, read_parts, read_record
from arena_core.records.summary import Summary
from arena_core.text import counted, printable
from arena_server.cli.options import command_line, echo_json, echo_skipped, warn
from arena_server.cli.terminal.counting import progress_of
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.review import show_habits, show_review
from arena_server.cli.terminal.tables import console, say, table
from arena_server.viewer.reasoning import read_reasoning


def review_with(workers: Workers, path: Path, record: Record | None = None) -> Review:
    return review_file(path, partial(_in_order, workers), warn, record)


def review_one(
    path: Path, workers: Workers, alternative: int | None, out: Path, as_json: bool
) -> tuple[Path, int]:
    """Returns the record to watch, and from which tick."""
    record = read_record(path)
    review = review_with(workers, path, record)
    if alternative is None:
        if as_json:
            echo_json(_as_json(path, review) | {"usual_habits": usual_habits()})
            return path, 0
        show_review(console(), record, review, read_reasoning(path))
        if review.mistakes:
            _advise("To watch the first alternative", path, "--alternative", "1", "--watch")
        return path, 0
    if alternative > len(review.mistakes):
        named = counted(len(review.mistakes), "mistake")
        raise BadInput(f"The review names {named}, so there is no mistake {alternative}.")
    mistake = review.mistakes[alternative - 1]
    with RecordFile.create(alternative_record(record, mistake), out) as file:
        if as_json:
            echo_json({"record": file.path, "mistake": mistake.model_dump()})
        else:
            click.echo(printable(f"{mistake.text}\nThe alternative is saved as {file.path}"))
        return file.path, mistake.tick


def review_many(files: Sequence[Path], workers: Workers, only_habits: bool, as_json: bool) -> None:
    # A battle that is there twice counts once.
    battles = {Summary.of(head).content_hash: Summary.of(head, path) for path, head in _heads(files)}
    names = labels(player for battle in battles.values() for player in battle.players.values())
    paths = {battle.path: battle for battle in battles.values() if battle.path}
    found: dict[str, list[Habits]] = defaultdict(list)
    reviews: dict[Path, Review] = {}
    work = partial(_look_at, only_habits)
    for path, result in zip(paths, _in_order(workers, "battle", work, list(paths)), strict=True):
        if isinstance(result, str):
            echo_skipped(result)
            continue
        habits, review = result
        reviews |= {path: review} if review else {}
        for colour in COLOURS:
            found[names[paths[path].players[colour].key]].append(habits[colour])
    if not found:
        raise BadInput("None of those battles can be reviewed.")
    players = {name: Habits.pooled(many).figures() for name, many in sorted(found.items())}
    counts = Counter({name: len(many) for name, many in found.items()})
    if as_json:
        echo_json(
            {
                "reviews": [_as_json(path, review) for path, review in reviews.items()],
                "players": [
                    {"player": name, "battles": counts[name], "habits": players[name]} for name in players
                ],
                "usual_habits": usual_habits(),
            }
        )
        return
    screen = console()
    if reviews:
        screen.print(
            table(["battle", "verdict"], ([printable(p.stem), r.verdict] for p, r in reviews.items()), (0, 1))
        )
        for sentence in dict.fromkeys(filter(None, (review.uncalibrated for review in reviews.values()))):
            say(screen, sentence.replace(" here", " in some of these"))
        say(screen)
    show_habits(screen, players)
    if reviews:
        _advise("To read one battle's mistakes", next(iter(reviews)))


def _advise(purpose: str, path: Path, *flags: str) -> None:
    advice = command_line("review", path, *flags)
    click.echo(printable(f"\n{purpose}:\n  {advice}"), err=bool(table_format()))


def _heads(files: Sequence[Path]) -> list[tuple[Path, RecordHead]]:
    return list(read_parts(files, echo_skipped, RecordHead))


def _look_at(only_habits: bool, path: Path) -> tuple[dict[Colour, Habits], Review | None] | str:
    """A worker's job. It gives a sentence for a battle that cannot be reviewed."""
    try:
        record = read_record(path)
        return habits_of(record), None if only_habits else review_file(path, warn=warn, record=record)
    except BadInput as problem:
        return str(problem)


def _in_order(workers: Workers, noun: str, work: Callable[[Job], Value], jobs: Sequence[Job]) -> list[Value]:
    results: dict[int, Value] = {}
    with progress_of(len(jobs), noun) as advance:
        for (number, _), future in workers.run(partial(_numbered, work), enumerate(jobs)):
            results[number] = future.result()
            advance()
    return [results[number] for number in range(len(jobs))]


def _numbered(work: Callable[[Job], Value], job: tuple[int, Job]) -> Value:
    return work(job[1])


def _as_json(path: Path, review: Review) -> dict[str, Any]:
    return {"record": path, **review.model_dump(exclude={"source"})}
