"""`arena drills`."""

from pathlib import Path
from typing import Final

import click

from arena_core.contests.drills import EACH, drill_set
from arena_core.errors import BadInput
from arena_server.cli.commands.serve import PORT, patience_flag
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.driver import Driver
from arena_server.cli.options import dry_run_flag, json_flag, out_flag, typed_flags
from arena_server.cli.terminal.drills import list_drills
from arena_server.cli.terminal.formats import table_flags

AT_ONCE: Final = 8  # with a model
_ABOUT: Final = """Score a player's skills on short staged positions, or with no SEAT list them.

Two SEATs are compared, instance by instance. Run again, the same command goes on where it stopped and pays
for nothing twice. `reference` plays each drill's own solution, and `seat` serves a URL for each instance."""


def drills(drivers: type[Driver]) -> click.Command:
    @click.command("drills", help=f"{_ABOUT}\n\n{drivers.SEAT_HELP}")
    @click.argument("seats", nargs=-1, metavar="[SEAT [SEAT]]")
    @click.option("--only", default="", metavar="A,B", help="Only these drills, or those of these skills.")
    @click.option(
        "--each",
        type=click.IntRange(1, 1000),
        default=EACH,
        metavar="N",
        show_default=True,
        help="Instances of each drill.",
    )
    @click.option("--seed", type=int, default=1, metavar="N", show_default=True, help="The first seed.")
    @click.option(
        "--parallel",
        type=click.IntRange(1, 256),
        metavar="N",
        help=f"Drills at a time.  [default: one a core; {AT_ONCE} with a model]",
    )
    @click.option("--port", type=PORT, default=8790, metavar="N", show_default=True, help="For a `seat`.")
    @patience_flag
    @out_flag
    @dry_run_flag
    @json_flag
    @table_flags
    @drivers.flags("drills")
    def command(
        seats: tuple[str, ...],
        only: str,
        each: int,
        seed: int,
        parallel: int | None,
        port: int,
        patience: float,
        out: Path,
        dry_run: bool,
        as_json: bool,
        driver: Driver,
    ) -> None:
        plan = drill_set(only, each, seed)
        if not seats:
            for name, flag in typed_flags().items():
                if name not in ("only", "as_json", "csv", "markdown"):
                    raise BadInput(f"With no player, this only lists the drills; leave out {flag}.")
            list_drills(plan.maps, as_json)
            return
        if len(seats) > 2:
            raise BadInput("Give one player, or two to compare.")
        from arena_server.cli.drills import DrillRun

        players = [driver.read_seat(seat) for seat in seats]
        is_served = any(player.kind == "seat" for player in players)
        for name, flag in typed_flags().items():
            if name in ("port", "patience") and not is_served:
                raise BadInput(f"Only a `seat` is served at a URL; leave out {flag}.")
        if any(player.kind == "model" for player in players):
            parallel = parallel or AT_ONCE
        run = DrillRun(plan, players, ContestFlags(plan, out, parallel, None, as_json, dry_run), driver)
        if is_served:
            run.serve(port, patience)
        else:
            run.play()

    return command
