"""`arena resume`."""

from pathlib import Path

import click

from arena_core.errors import BadInput
from arena_core.players.python import name_again
from arena_core.players.specs import read_seat
from arena_core.records.schema import Colour, Record
from arena_core.records.store import RecordFile, read_record
from arena_core.text import one_line
from arena_server.cli import playing
from arena_server.cli.commands.serve import NOBODY_TO_INVITE, PORT, no_open_flag, patience_flag, public_flags
from arena_server.cli.driver import Driver
from arena_server.cli.options import PATH, dry_run_flag, json_flag, watch_flag
from arena_server.cli.terminal.ending import report
from arena_server.http.host import host_again
from arena_server.http.local import has_guests


def resume(drivers: type[Driver]) -> click.Command:
    @click.command("resume")
    @click.argument("record", type=PATH)
    @click.option("--blue", metavar="py:...", help="Name blue's Python agent again.")
    @click.option("--red", metavar="py:...", help="Name red's Python agent again.")
    @drivers.flags("resume")
    @click.option("--port", type=PORT, metavar="N", help="Serve outside players here, not at the old port.")
    @public_flags
    @patience_flag
    @watch_flag
    @no_open_flag
    @dry_run_flag
    @json_flag
    def command(
        record: Path,
        blue: str | None,
        red: str | None,
        driver: Driver,
        port: int | None,
        public_url: str | None,
        reasoning: bool,
        patience: float,
        watch: bool,
        no_open: bool,
        dry_run: bool,
        as_json: bool,
    ) -> None:
        """Go on with an unfinished battle.

        One with guests is served at the same URLs as before. Models keep their settings, prices
        and retries, unless given others; the record notes a changed setting, and ratings then leave it out.
        A cap on cost or tokens holds for one command, so give it again.
        A record never runs code, so name any py: seat again too.
        """
        if dry_run:
            if not (battle := read_record(record)).end:
                driver.take_over(battle, record)
            driver.show_plan(battle, dry_run, as_json)
            return
        with RecordFile.open(record) as file:
            if file.record.end:
                report(file.path, file.record, as_json)
                return
            driver.take_over(file.record, file.path)
            _name_agent(file.record, "blue", blue)
            _name_agent(file.record, "red", red)
            if public_url and not has_guests(file.record):
                raise BadInput(NOBODY_TO_INVITE)
            host = host_again(
                file, port, patience if file.record.has("seat") else None, public_url, reasoning
            )
            if host.tunnel:
                driver.insist_on_cap(file.record)
            if (
                host.tunnel
                or file.record.has("human")
                or (file.record.has("seat") and not file.record.has("model"))
            ):
                with host:
                    playing.serve(host, file, as_json, watch, driver, opens=not no_open)
            else:
                playing.play(file, driver, as_json, watch, host.port, patience)

    return command


def _name_agent(record: Record, colour: Colour, spec: str | None) -> None:
    seat = record.seats[colour]
    if spec is not None and seat.kind != "py":
        raise BadInput(
            f"--{colour} only names a py: seat again, and {colour} is {one_line(seat.player)}; "
            "to change a player, branch with `run --from RECORD --at M:SS`."
        )
    if spec is not None:
        name_again(record, colour, read_seat(spec))
    elif seat.kind == "py":
        raise BadInput(
            f"{colour.title()} is {one_line(seat.player)}, and a record never runs code; "
            f"name it again with --{colour} py:FILE.py:NAME."
        )
