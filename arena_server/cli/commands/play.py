"""`arena play`."""

import click

from arena_core.errors import BadInput
from arena_core.records.store import RecordFile
from arena_server.cli import playing
from arena_server.cli.commands.serve import PORT, no_open_flag, patience_flag, public_flags
from arena_server.cli.driver import Driver
from arena_server.cli.options import BattleFlags, battle_flags, command_line, dry_run_flag, json_flag
from arena_server.http.host import USUAL_PORT, Host, Tunnel


def play(drivers: type[Driver]) -> click.Command:
    @click.command("play", help=f"Play a battle yourself, in the browser.\n\n{drivers.SEAT_HELP}")
    @battle_flags(blue="human", red="ai:balanced:easy")
    @drivers.flags("play")
    @click.option("--port", type=PORT, metavar="N", help=f"[default: {USUAL_PORT}, or else a free one]")
    @public_flags
    @patience_flag
    @no_open_flag
    @dry_run_flag
    @json_flag
    def command(
        flags: BattleFlags,
        driver: Driver,
        port: int | None,
        public_url: str | None,
        reasoning: bool,
        patience: float,
        no_open: bool,
        dry_run: bool,
        as_json: bool,
    ) -> None:
        record = flags.record(driver.read_seat(flags.blue, "blue"), driver.read_seat(flags.red, "red"))
        if not record.has("human"):
            raise BadInput(f"Neither seat is `human`; to let others play, use `{command_line('run')}`.")
        if public_url:
            driver.insist_on_cap(record)
        if dry_run:
            driver.show_plan(record, dry_run, as_json)
            return
        mcp = patience if record.has("seat") else None
        if public_url:
            host = Host(0, mcp, Tunnel(public_url, USUAL_PORT if port is None else port, reasoning))
        else:
            host = Host(USUAL_PORT if port is None else port, mcp, or_any=port is None)
        with host, RecordFile.create(record, flags.out) as file:
            playing.serve(host, file, as_json, driver=driver, opens=not no_open)

    return command
