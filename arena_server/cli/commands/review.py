"""`arena review`."""

from pathlib import Path

import click

from arena_core.errors import BadInput
from arena_core.records.store import find_records
from arena_server.cli.options import json_flag, out_flag, records_argument
from arena_server.cli.recursive import recursive_flag
from arena_server.cli.terminal.formats import table_flags


@click.command()
@records_argument
@recursive_flag
@click.option(
    "--habits", "only_habits", is_flag=True, help="Only each player's habits, which is much quicker."
)
@click.option(
    "--alternative",
    type=click.IntRange(1),
    metavar="N",
    help="Save the alternative to mistake N as a branch in --out.",
)
@click.option("--watch", is_flag=True, help="Open that branch in a browser, or without one, the battle.")
@out_flag
@click.option(
    "--parallel", type=click.IntRange(1, 256), metavar="N", help="Processes.  [default: one a core]"
)
@json_flag
@table_flags
def review(
    records: tuple[Path, ...],
    only_habits: bool,
    alternative: int | None,
    watch: bool,
    out: Path,
    parallel: int | None,
    as_json: bool,
) -> None:
    """Why a battle was lost: the win chance, each side's worst mistakes, and its habits.

    A review is made once and kept beside its record, where the viewer and browse find it. With several
    records, or a folder, you get a line for each battle and each player's habits over them all.
    """
    from arena_core.contests.workers import Workers
    from arena_server.cli import reviewing

    files = find_records(records)
    is_one = len(records) == 1 and not records[0].is_dir() and not only_habits
    if (alternative or watch) and not is_one:
        raise BadInput("--alternative and --watch take one record, and no --habits.")
    if watch and as_json:
        raise BadInput("Give only one of --watch and --json.")
    with Workers(parallel) as workers:
        if not is_one:
            reviewing.review_many(files, workers, only_habits, as_json)
            return
        shown, tick = reviewing.review_one(files[0], workers, alternative, out, as_json)
    if watch:
        from arena_server.cli.commands.watch import serve_viewer

        serve_viewer(str(shown), tick=tick)
