"""`arena tournament`."""

from typing import get_args

import click

from arena_core.contests.plan import Format
from arena_server.cli.contest_options import ContestFlags, contest_flags
from arena_server.cli.driver import Driver


def tournament(drivers: type[Driver]) -> click.Command:
    @click.command("tournament")
    @click.argument("seats", nargs=-1, required=True, metavar="SEAT...")
    @click.option(
        "--format",
        type=click.Choice(get_args(Format), case_sensitive=False),
        default="round-robin",
        show_default=True,
        help="All meet all; or the first meets the others; or each in turn challenges the last winner.",
    )
    @contest_flags
    @drivers.flags("tournament")
    def command(seats: tuple[str, ...], format: Format, flags: ContestFlags, driver: Driver) -> None:
        """Play a series between many players, for a cross-table.

        A folder stands for the bots in it, `ladder` for the balanced commander at its three difficulties,
        and `commanders` for all six personalities. A gauntlet of one player is run against the ladder.
        Run again, the same command goes on where it stopped.
        """
        from arena_core.contests.tournament import Tournament
        from arena_server.cli.contests import read_players, run_tournament

        players = read_players(seats, format, driver.read_seat)
        run_tournament(Tournament(players, format), flags, driver)

    return command
