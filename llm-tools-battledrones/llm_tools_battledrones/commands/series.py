"""`llm battledrones series`."""

import click

from arena_core.errors import BadInput
from arena_server.contest_options import ContestFlags, contest_flags, series_flags
from llm_tools_battledrones.driver.flags import ModelFlags, model_flags, seat_option
from llm_tools_battledrones.driver.seating import seat_info, with_playbook


@click.command()
@series_flags
@seat_option("a")
@seat_option("b")
@click.option(
    "--playbook",
    type=click.Choice(["a", "b", "both"], case_sensitive=False),
    is_flag=False,
    flag_value="both",
    help="After each battle, let the models (or just one) rewrite a playbook that they get in the next.",
)
@contest_flags
@model_flags
def series(
    a: str,
    b: str,
    a_option: list[tuple[str, str]],
    b_option: list[tuple[str, str]],
    playbook: str | None,
    until_decided: bool,
    flags: ContestFlags,
    models: ModelFlags,
) -> None:
    """Find the stronger of two players: each map and seed twice, with the sides swapped.

    Run again, the same command goes on where it stopped and pays for nothing twice.
    """
    from arena_core.study.contest.series import Series
    from arena_server.contests import run_series
    from llm_tools_battledrones.model_battles import model_battles

    seats = {"a": seat_info(a, models, a_option), "b": seat_info(b, models, b_option)}
    learners = [name for name, seat in seats.items() if seat.kind == "model" and playbook in (name, "both")]
    if playbook and not learners:
        where = "either seat" if playbook == "both" else f"seat {playbook}"
        raise BadInput(f"Only a model can keep a --playbook, and there is none in {where}.")
    seats |= {name: with_playbook(seats[name], "") for name in learners}
    players = list(seats.values())
    run_series(Series(*players), flags, until_decided, model_battles(players, models.terms, flags))
