"""`llm battledrones resume`."""

from pathlib import Path

import click

from arena_core.match.store import RecordFile
from arena_server.commands import resume as without_models
from arena_server.host import Host, has_outside_player, kept_port
from arena_server.options import PATH
from llm_tools_battledrones.driver.battle import resumed_terms
from llm_tools_battledrones.driver.flags import Terms, terms_flags
from llm_tools_battledrones.driver.following import follow
from llm_tools_battledrones.driver.purse import Purse


@click.command()
@click.argument("record", type=PATH)
@terms_flags
@without_models.resume_flags
def resume(record: Path, terms: Terms, port: int | None, patience: float, watch: bool, as_json: bool) -> None:
    """Go on with an unfinished battle.

    Its models keep their settings, prices and retries. A cap on cost or tokens holds for one command, so
    give it again.
    """
    with RecordFile.open(record) as file:
        seats = file.record.seats.values()
        if not file.record.end and any(seat.kind == "model" for seat in seats):
            purse = Purse(resumed_terms(file.record, terms))
            purse.check(*seats)
            outsiders = has_outside_player(file.record)
            with Host(kept_port(file) if port is None else port, patience if outsiders else None) as host:
                follow(host, file, purse, as_json, watch)
            return
    click.get_current_context().invoke(
        without_models.resume, record=record, port=port, patience=patience, watch=watch, as_json=as_json
    )
