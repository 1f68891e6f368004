"""`llm battledrones tournament`."""

import click

from arena_core.study.contest.plan import Format
from arena_server.commands.tournament import tournament as without_models
from arena_server.contest_options import ContestFlags, contest_flags, tournament_flags
from llm_tools_battledrones.driver.flags import ModelFlags, model_flags
from llm_tools_battledrones.driver.seating import seat_info


@click.command(help=without_models.help)
@tournament_flags
@contest_flags
@model_flags
def tournament(seats: tuple[str, ...], format: Format, flags: ContestFlags, models: ModelFlags) -> None:
    from arena_core.study.contest.tournament import Tournament
    from arena_server.contests import read_field, run_tournament
    from llm_tools_battledrones.model_battles import model_battles

    players = read_field(seats, format, lambda spec: seat_info(spec, models))
    run_tournament(Tournament(players, format), flags, model_battles(players, models.terms, flags))
