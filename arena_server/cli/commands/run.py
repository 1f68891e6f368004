"""`arena run`."""

import click

from arena_core.records.store import RecordFile
from arena_server.cli import playing
from arena_server.cli.driver import Driver
from arena_server.cli.options import BattleFlags, battle_flags, dry_run_flag, json_flag, watch_flag


def run(drivers: type[Driver]) -> click.Command:
    @click.command("run", help=f"Play one battle.\n\n{drivers.SEAT_HELP}")
    @battle_flags(blue=drivers.DEFAULT_BLUE, red="ai:balanced:easy")
    @drivers.flags("run")
    @watch_flag
    @dry_run_flag
    @json_flag
    def command(flags: BattleFlags, driver: Driver, watch: bool, dry_run: bool, as_json: bool) -> None:
        record = flags.record(driver.read_seat(flags.blue, "blue"), driver.read_seat(flags.red, "red"))
        if dry_run:
            driver.show_plan(record, dry_run, as_json)
            return
        with RecordFile.create(record, flags.out) as file:
            playing.play(file, driver, as_json, watch)

    return command
