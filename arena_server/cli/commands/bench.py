"""`arena bench`."""

from typing import Any, Final

import click

from arena_core.contests.bench.plan import MOST_BATTLES, SEED, USUAL_BATTLES, bench_plan
from arena_server.cli.commands.serve import PORT, patience_flag
from arena_server.cli.driver import Driver
from arena_server.cli.options import dry_run_flag, json_flag, out_flag
from arena_server.cli.terminal.formats import table_flags
from arena_server.http.host import USUAL_PORT

_ABOUT: Final = """Give each player a report card: its par, its skills, its habits and its worst mistake.

Par is the commanders' income, in percent of the player's own, at which they are an even match. A cap is the
budget for all the players, with what earlier runs spent. Run again with more, it pays for nothing twice."""


def bench(drivers: type[Driver]) -> click.Command:
    @click.command("bench", help=f"{_ABOUT}\n\n{drivers.SEAT_HELP}")
    @click.argument("seats", nargs=-1, required=True, metavar="SEAT...")
    @click.option(
        "--battles",
        type=click.IntRange(1, MOST_BATTLES),
        metavar="N",
        help=f"Battles for each player.  [default: what a cap buys, or {USUAL_BATTLES}]",
    )
    @click.option("--no-drills", is_flag=True, help="Play only the battles.")
    @click.option("--no-review", is_flag=True, help="Do not look for the worst mistake, which takes a while.")
    @click.option(
        "--seed",
        type=int,
        default=SEED,
        metavar="N",
        help=f"For other maps.  [default: the edition's, {SEED}]",
    )
    @click.option(
        "--parallel",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Battles at a time.  [default: one a core; a whole wave with a model]",
    )
    @click.option(
        "--port", type=PORT, default=USUAL_PORT, metavar="N", show_default=True, help="For a `seat`."
    )
    @patience_flag
    @out_flag
    @dry_run_flag
    @json_flag
    @table_flags
    @drivers.flags("bench")
    def command(
        seats: tuple[str, ...], no_drills: bool, no_review: bool, seed: int, driver: Driver, **given: Any
    ) -> None:
        from arena_server.cli.bench import BenchFlags, run_bench

        flags = BenchFlags(
            bench_plan(seed), cluster=None, drills=not no_drills, review=not no_review, **given
        )
        run_bench([driver.read_seat(seat) for seat in seats], flags, driver)

    return command
