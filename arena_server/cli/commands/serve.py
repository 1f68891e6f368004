"""`arena serve`."""

from typing import Final

import click

from arena_core.records.store import RecordFile
from arena_server.cli import playing
from arena_server.cli.options import (
    BattleFlags,
    Decorator,
    Seconds,
    battle_flags,
    json_flag,
    seat_without_model,
    watch_flag,
)
from arena_server.http.host import Host

PORT: Final = click.IntRange(0, 65_535)

patience_flag: Final[Decorator] = click.option(
    "--patience",
    type=Seconds(),
    default=playing.PATIENCE_SECONDS,
    show_default=True,
    help='How long an MCP call waits before it answers "still waiting".',
)


@click.command()
@battle_flags(blue="seat", red="ai:balanced:easy")
@click.option("--port", type=PORT, default=8790, metavar="N", show_default=True, help="0 picks a free one.")
@patience_flag
@watch_flag
@json_flag
def serve(flags: BattleFlags, port: int, patience: float, watch: bool, as_json: bool) -> None:
    """Hold a battle for outside players, until Ctrl-C.

    Prints commands that put a model in each `seat`. For two outside players, add --red seat.
    """
    record = flags.record(seat_without_model(flags.blue), seat_without_model(flags.red))
    with Host(port, patience) as host, RecordFile.create(record, flags.out) as file:
        playing.serve(host, file, as_json, watch)
