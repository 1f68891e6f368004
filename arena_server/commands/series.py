"""`arena series`."""

import click

from arena_server.contest_options import ContestFlags, contest_flags, series_flags
from arena_server.options import seat_without_model


@click.command()
@series_flags
@contest_flags
def series(a: str, b: str, until_decided: bool, flags: ContestFlags) -> None:
    """Find the stronger of two players: each map and seed twice, with the sides swapped.

    Run again, the same command goes on where it stopped.
    """
    from arena_core.study.contest.series import Series
    from arena_server.contests import run_series

    run_series(Series(seat_without_model(a), seat_without_model(b)), flags, until_decided)
