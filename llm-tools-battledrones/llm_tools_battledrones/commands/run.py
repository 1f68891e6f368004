"""`llm battledrones run`."""

import click

from arena_core.match.store import RecordFile
from arena_server.host import Host, has_outside_player
from arena_server.options import BattleFlags, battle_flags, json_flag, watch_flag
from arena_server.playing import PATIENCE_SECONDS
from llm_tools_battledrones.driver.flags import ModelFlags, model_flags, seat_option
from llm_tools_battledrones.driver.following import follow
from llm_tools_battledrones.driver.purse import Purse
from llm_tools_battledrones.driver.seating import seat_info


@click.command()
@battle_flags(blue="cadet", red="ai:balanced:easy")
@seat_option("blue")
@seat_option("red")
@model_flags
@watch_flag
@json_flag
def run(
    flags: BattleFlags,
    blue_option: list[tuple[str, str]],
    red_option: list[tuple[str, str]],
    models: ModelFlags,
    watch: bool,
    as_json: bool,
) -> None:
    """Play one battle.

    A SEAT is a model that llm knows, with any settings after commas (gpt-6-sol,context=last:3), or
    ai:PERSONALITY:DIFFICULTY, scripted, scripted:FILE, bot:FILE or seat (an outside player).
    """
    blue = seat_info(str(flags.setup.blue), models, blue_option)
    red = seat_info(str(flags.setup.red), models, red_option)
    purse = Purse(models.terms)
    purse.check(blue, red)
    record = flags.record(blue, red)
    patience = PATIENCE_SECONDS if has_outside_player(record) else None
    with Host(patience=patience) as host, RecordFile.create(record, flags.out) as file:
        follow(host, file, purse, as_json, watch)
