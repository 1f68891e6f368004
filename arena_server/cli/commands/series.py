"""`arena series`."""

import click

from arena_server.cli.contest_options import ContestFlags, contest_flags
from arena_server.cli.driver import Driver


def series(drivers: type[Driver]) -> click.Command:
    @click.command("series")
    @click.option("--a", required=True, metavar="SEAT", help="The player whose score is given.")
    @click.option("--b", required=True, metavar="SEAT", help="Its opponent.")
    @click.option("--until-decided", is_flag=True, help="Stop as soon as a sequential test has its verdict.")
    @contest_flags
    @drivers.flags("series")
    def command(a: str, b: str, until_decided: bool, flags: ContestFlags, driver: Driver) -> None:
        """Find the stronger of two players: each map and seed twice, with the sides swapped.

        Run again, the same command goes on where it stopped and pays for nothing twice.
        """
        from arena_core.contests.series import Series
        from arena_server.cli.contests import run_series

        players = driver.read_seat(a, "a"), driver.read_seat(b, "b")
        run_series(Series(*players), flags, until_decided, driver)

    return command
