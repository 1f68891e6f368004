"""`arena tournament`."""

import click

from arena_core.study.contest.plan import Format
from arena_server.contest_options import ContestFlags, contest_flags, tournament_flags
from arena_server.options import seat_without_model


@click.command()
@tournament_flags
@contest_flags
def tournament(seats: tuple[str, ...], format: Format, flags: ContestFlags) -> None:
    """Play a series between many players, for a cross-table.

    A folder stands for the bots in it, `ladder` for the balanced commander at its three difficulties, and
    `commanders` for all six personalities. A gauntlet of one player is run against the ladder.
    Run again, the same command goes on where it stopped.
    """
    from arena_core.study.contest.tournament import Tournament
    from arena_server.contests import read_field, run_tournament

    run_tournament(Tournament(read_field(seats, format, seat_without_model), format), flags)
