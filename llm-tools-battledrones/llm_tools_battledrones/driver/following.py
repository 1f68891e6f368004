"""What `run` and `resume` share: one battle with model seats, followed in the terminal."""

import asyncio

import click

from arena_core.match.store import RecordFile
from arena_server.host import Host, has_outside_player
from arena_server.playing import followed, reported
from arena_server.terminal.invitation import invitation
from llm_tools_battledrones.driver.battle import play, prepare
from llm_tools_battledrones.driver.purse import Purse


def follow(host: Host, file: RecordFile, purse: Purse, as_json: bool, watch: bool) -> None:
    """Play a battle until it ends, and report it however it stops."""
    prepare(file.record, purse.terms)
    if estimate := purse.estimate(file.record):
        click.echo(estimate, err=True)
    with reported(file, as_json, purse.terms.as_flags()), host.hold(file) as battle:
        if has_outside_player(file.record):
            click.echo(invitation(battle, file.record), err=True)
        with followed(battle, watch) as board:
            asyncio.run(play(battle, file, purse, board.note))
