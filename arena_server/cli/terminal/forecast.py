"""The plan that a command prints before it spends, and that is all it prints under `--dry-run`."""

from collections.abc import Iterator

import click

from arena_core.contests.forecast import Estimate, Forecast
from arena_core.editions import EDITION
from arena_core.text import counted, dollars, printable
from arena_server.cli.options import echo_json
from arena_server.cli.terminal.formats import table_format


def show_forecast(forecast: Forecast, heading: str, dry_run: bool = False, as_json: bool = False) -> None:
    """The plan is the result of a dry run, and otherwise goes with the progress, to standard error."""
    lines = [heading, *_lines(forecast), *["This was a dry run: nothing was sent or written."] * dry_run]
    click.echo(printable("\n".join(lines)), err=as_json or not dry_run or table_format() == "csv")
    if dry_run and as_json:
        echo_json(forecast.as_json())


def show_battle_forecast(forecast: Forecast, dry_run: bool, as_json: bool) -> None:
    heading = f"Estimate for {counted(forecast.turns, 'round')}, if the battle lasts to its time limit:"
    show_forecast(forecast, heading if forecast.battles else "The battle is over.", dry_run, as_json)


def _lines(forecast: Forecast) -> Iterator[str]:
    total = forecast.total
    if forecast.battles or total.tokens:
        width = min(50, max(map(len, forecast.names.values())))
        for key, estimate in forecast.players.items():
            yield f"  {forecast.names[key]:<{width}}  {_amount(estimate)}"
            if estimate.basis:
                yield f"    {estimate.basis}"
        yield f"In all: {_total(forecast)}, in {_duration(total.seconds)}."
    for edition, battles in sorted(forecast.older.items()):
        yield (
            f"The folder has {battles:,} of these battles under edition {edition}. They do not count in "
            f"edition {EDITION},\nso new ones will be played, and are part of that total "
            f"({_total(forecast)})."
        )


def _total(forecast: Forecast) -> str:
    """The dollars of the players that have a price, and the tokens of those that have none."""
    priced = Estimate(sum(own.cost or 0 for own in forecast.players.values()))
    unpriced = Estimate(None, sum(own.tokens for own in forecast.players.values() if own.cost is None))
    known = [_amount(priced)] if priced.cost or not unpriced.tokens else []
    return " and ".join(known + [_amount(unpriced)] * bool(unpriced.tokens))


def _amount(estimate: Estimate) -> str:
    if estimate.cost is None:
        return f"about {estimate.tokens:,} tokens at an unknown price"
    return f"about {dollars(estimate.cost)}" if estimate.cost else "free"


def _duration(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    if seconds < 3600:
        return f"about {counted(round(seconds / 60), 'minute')}"
    return f"about {seconds / 3600:,.1f} hours"
