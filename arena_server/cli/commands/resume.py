"""`arena resume`."""

from pathlib import Path

import click

from arena_core.records.store import RecordFile
from arena_server.cli import playing
from arena_server.cli.commands.serve import PORT, patience_flag
from arena_server.cli.driver import Driver
from arena_server.cli.options import PATH, json_flag, watch_flag
from arena_server.cli.terminal.ending import report
from arena_server.http.host import Host, kept_port


def resume(drivers: type[Driver]) -> click.Command:
    @click.command("resume")
    @click.argument("record", type=PATH)
    @drivers.flags("resume")
    @click.option("--port", type=PORT, metavar="N", help="Serve outside players here, not at the old port.")
    @patience_flag
    @watch_flag
    @json_flag
    def command(
        record: Path, driver: Driver, port: int | None, patience: float, watch: bool, as_json: bool
    ) -> None:
        """Go on with an unfinished battle.

        One with outside players is served at the same URLs as before. Models keep their settings, prices
        and retries. A cap on cost or tokens holds for one command, so give it again.
        """
        with RecordFile.open(record) as file:
            if file.record.end:
                report(file.path, file.record, as_json)
                return
            driver.take_over(file)
            port = kept_port(file) if port is None else port
            if file.record.has("seat") and not file.record.has("model"):
                with Host(port, patience) as host:
                    playing.serve(host, file, as_json, watch)
            else:
                playing.play(file, driver, as_json, watch, port, patience)

    return command
