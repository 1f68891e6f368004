"""`arena resume`."""

from pathlib import Path
from typing import Final

import click

from arena_core.errors import BadInput
from arena_core.match.store import RecordFile
from arena_server import playing
from arena_server.commands.serve import PORT, patience_flag
from arena_server.host import Host, has_outside_player, kept_port
from arena_server.options import PATH, command_line, json_flag, stack, watch_flag
from arena_server.terminal.ending import report

resume_flags: Final = stack(
    click.option("--port", type=PORT, metavar="N", help="Serve outside players here, not at the old port."),
    patience_flag,
    watch_flag,
    json_flag,
)


@click.command()
@click.argument("record", type=PATH)
@resume_flags
def resume(record: Path, port: int | None, patience: float, watch: bool, as_json: bool) -> None:
    """Go on with an unfinished battle.

    One with outside players is served at the same URLs as before, until Ctrl-C.
    """
    with RecordFile.open(record) as file:
        if file.record.end:
            report(file.path, file.record, as_json)
        elif any(seat.kind == "model" for seat in file.record.seats.values()):
            command = command_line("resume", record, with_models=True)
            raise BadInput(f"A model plays in this battle; use `{command}`.")
        elif has_outside_player(file.record):
            with Host(kept_port(file) if port is None else port, patience) as host:
                playing.serve(host, file, as_json, watch)
        else:
            with Host() as host:
                playing.play(host, file, as_json, watch)
