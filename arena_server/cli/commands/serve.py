"""`arena serve`."""

from typing import Final

import click

from arena_core.errors import BadInput
from arena_core.records.store import RecordFile
from arena_server.cli import playing
from arena_server.cli.options import (
    BattleFlags,
    Decorator,
    Seconds,
    battle_flags,
    json_flag,
    seat_without_model,
    stack,
    watch_flag,
)
from arena_server.http.host import USUAL_PORT, Host, Tunnel
from arena_server.http.local import has_guests
from arena_server.http.public import read_public_url

PORT: Final = click.IntRange(0, 65_535)
NOBODY_TO_INVITE: Final = "--public-url is for a `seat` or a `human`, and this battle has neither."

patience_flag: Final[Decorator] = click.option(
    "--patience",
    type=Seconds(),
    default=playing.PATIENCE_SECONDS,
    show_default=True,
    help='How long an MCP call waits before it answers "still waiting".',
)

public_flags: Final = stack(
    click.option(
        "--public-url",
        metavar="URL",
        type=read_public_url,
        help="The https address of your own tunnel or proxy, through which guests reach their seats.",
    ),
    click.option("--reasoning", is_flag=True, help="Show a model's reasoning in the replay behind that URL."),
)
no_open_flag: Final[Decorator] = click.option(
    "--no-open", is_flag=True, help="Print a person's URL, and start no browser."
)


@click.command()
@battle_flags(blue="seat", red="ai:balanced:easy")
@click.option(
    "--port", type=PORT, default=USUAL_PORT, metavar="N", show_default=True, help="0 picks a free one."
)
@public_flags
@patience_flag
@watch_flag
@json_flag
def serve(
    flags: BattleFlags,
    port: int,
    public_url: str | None,
    reasoning: bool,
    patience: float,
    watch: bool,
    as_json: bool,
) -> None:
    """Hold a battle for outside players, until Ctrl-C.

    Prints commands that put a model in each `seat`. For two outside players, add --red seat.
    A `human` gets the URL of a page to play in.
    """
    record = flags.record(seat_without_model(flags.blue), seat_without_model(flags.red))
    if public_url and not has_guests(record):
        raise BadInput(NOBODY_TO_INVITE)
    host = Host(0, patience, Tunnel(public_url, port, reasoning)) if public_url else Host(port, patience)
    with host, RecordFile.create(record, flags.out) as file:
        playing.serve(host, file, as_json, watch)
