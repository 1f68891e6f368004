"""`arena run`."""

import click

from arena_core.match.store import RecordFile
from arena_server import playing
from arena_server.host import Host, has_outside_player
from arena_server.options import BattleFlags, battle_flags, json_flag, watch_flag


@click.command()
@battle_flags(blue="ai:balanced:normal", red="ai:balanced:easy")
@watch_flag
@json_flag
def run(flags: BattleFlags, watch: bool, as_json: bool) -> None:
    """Play one battle between seats that need no model.

    A SEAT is ai:PERSONALITY:DIFFICULTY, scripted, scripted:FILE, bot:FILE or seat (an outside player).
    """
    record = playing.record_without_models(flags)
    patience = playing.PATIENCE_SECONDS if has_outside_player(record) else None
    with Host(patience=patience) as host, RecordFile.create(record, flags.out) as file:
        playing.play(host, file, as_json, watch)
