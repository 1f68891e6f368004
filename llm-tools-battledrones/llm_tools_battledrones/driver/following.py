"""What `run` and `resume` share: one battle with model seats, followed in the terminal."""

import asyncio
from contextlib import ExitStack

import click

from arena_core.match.store import RecordFile
from arena_server.host import Host
from arena_server.playing import reported
from arena_server.terminal.invitation import invitation
from arena_server.terminal.live import Scoreboard
from arena_server.viewer.live import watching
from llm_tools_battledrones.driver.battle import play, prepare
from llm_tools_battledrones.driver.purse import Purse


def follow(host: Host, file: RecordFile, purse: Purse, as_json: bool, watch: bool) -> None:
    """Play a battle until it ends, and report it however it stops."""
    prepare(file.record, purse.terms)
    outsiders = any(seat.kind == "seat" for seat in file.record.seats.values())
    if estimate := purse.estimate(file.record):
        click.echo(estimate, err=True)
    with reported(file, as_json, purse.terms.as_flags()), host.hold(file) as battle, ExitStack() as stack:
        if outsiders:
            click.echo(invitation(battle, file.record), err=True)
        if watch:
            url = stack.enter_context(watching(battle.path, thinking=lambda: battle.state.waiting_for()))
            click.echo(f"Watch at {url}", err=True)
        with Scoreboard(battle) as board:
            asyncio.run(play(battle, file, purse, board.note))
