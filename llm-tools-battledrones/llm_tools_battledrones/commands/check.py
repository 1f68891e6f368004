"""`llm battledrones check`."""

from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Any, Final

import click
from sqlite_utils import Database

from arena_core.battle.settings import Settings
from arena_core.contests.forecast import Forecast, turns_under
from arena_core.errors import BadInput
from arena_core.records.schema import SeatInfo, Spend
from arena_core.text import counted, dollars, printable, quote
from arena_server import interrupts
from arena_server.cli import exits
from arena_server.cli.options import dry_run_flag, echo_json, json_flag, warn
from arena_server.cli.terminal.forecast import show_forecast
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.checking import REQUESTS, Check, Checker
from llm_tools_battledrones.driver.estimates import estimate_turn, mean_turn
from llm_tools_battledrones.driver.flags import Limits, limits_flags
from llm_tools_battledrones.driver.model import ConfiguredModel
from llm_tools_battledrones.driver.pricing import priced_seat
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.providers.measured import save_measured

RETRY_SECONDS: Final = 20  # unless --retry-for is given, since someone is waiting
TURNS: Final = turns_under(Settings())


@click.command()
@click.argument("model")
@click.option("-o", "--option", type=(str, str), multiple=True, metavar="KEY VALUE", help="For the model.")
@limits_flags
@dry_run_flag
@json_flag
def check(
    model: str, option: tuple[tuple[str, str], ...], limits: Limits, dry_run: bool, as_json: bool
) -> None:
    """Prove a model's set-up in a few requests, and measure a turn.

    MODEL is written as for a seat, with any settings. A failing provider is retried for only 20 seconds,
    unless --retry-for is given.
    """
    if "retry_for" not in limits.model_fields_set:
        limits = limits.model_copy(update={"retry_for": RETRY_SECONDS})
    budget = Budget(limits)
    seat = priced_seat(budget, model, options=option)
    if seat.kind != "model" or seat.player == FREE:
        raise BadInput(
            f"{quote(model)} is not a language model; `llm models` lists those that can be checked."
        )
    budget.check(seat)
    forecast = Forecast([seat], partial(estimate_turn, budget))
    forecast.add_alone(seat, REQUESTS)
    show_forecast(forecast, f"Estimate for a check of about {REQUESTS} requests:", dry_run, as_json)
    if dry_run:
        return
    with closing(Database(memory=True)) as db:
        checker = Checker(seat, RetryingClient(seat, budget, db, lambda note: warn(note) if note else None))
        checks: list[Check] = []
        interrupts.run(_show(checker, checks, as_json))
    result = _result(budget, seat, checks, checker.turn)
    if as_json:
        echo_json(result)
    else:
        click.echo(printable(_verdict(result, checker.turn)))
    if not result["ok"]:
        raise SystemExit(exits.CHECK_FAILED)
    if checker.turn and checker.turn.input:
        save_measured(seat, checker.turn)


async def _show(checker: Checker, checks: list[Check], as_json: bool) -> None:
    """Print each check as it is made, and add it to `checks`."""
    async for found in checker.checks():
        mark = "ok" if found.ok else "FAILED" if found.needed else "no"
        click.echo(printable(f"{mark:<8}{found.name.replace('_', ' '):<14}{found.detail}"), err=as_json)
        checks.append(found)


def _result(budget: Budget, seat: SeatInfo, checks: list[Check], turn: Spend | None) -> dict[str, Any]:
    cost, seconds = (turn.cost, turn.seconds) if turn else (None, None)
    mean = mean_turn(budget, ConfiguredModel(seat), turn, TURNS, "").cost if turn and turn.input else cost
    return {
        "player": seat.player,
        "ok": all(found.ok for found in checks if found.needed),
        "checks": list(map(asdict, checks)),
        "cost_per_turn": cost,
        "seconds_per_turn": seconds,
        "cost_per_battle": mean and mean * TURNS,
        "seconds_per_battle": seconds and seconds * TURNS,
        "cost": budget.spent.cost,
        "possibly_spent": budget.possibly_spent.cost,
    }


def _verdict(result: dict[str, Any], turn: Spend | None) -> str:
    lines = [f"{result['player']} is {'ready' if result['ok'] else 'not ready'} to play."]
    if result["cost"]:
        lines[0] += f" This check cost {dollars(result['cost'])}."
    if result["possibly_spent"]:
        lines[0] += f" Requests that reported no usage may have cost {dollars(result['possibly_spent'])}."
    if turn:
        minutes = counted(max(1, round(result["seconds_per_battle"] / 60)), "minute")
        price = "" if turn.cost is None else f" and cost {dollars(turn.cost)}"
        whole = "" if turn.cost is None else f" and cost about {dollars(result['cost_per_battle'])}"
        tokens = f", for {turn.input:,} tokens in and {turn.output:,} out" if turn.input else ""
        lines.append(f"One turn took {turn.seconds:.1f} s{price}{tokens}.")
        lines.append(f"At that rate a full battle of {TURNS} turns would take about {minutes}{whole}.")
    return "\n".join(lines)
