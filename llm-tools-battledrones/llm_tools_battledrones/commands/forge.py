"""`llm battledrones forge`."""

import os
import re
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from arena_core.analysis.ratings import rate
from arena_core.analysis.score import score_of
from arena_core.battle.new import new_record, rules_and_map
from arena_core.battle.settings import Settings
from arena_core.contests.entry_list import expand
from arena_core.contests.folder import claim
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.players.bot import check_bot
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import SeatInfo, Usage
from arena_core.records.summary import Conditions
from arena_core.text import counted, dollars, printable, quote
from arena_server.cli import exits
from arena_server.cli.options import (
    Decorator,
    command_line,
    dry_run_flag,
    echo_json,
    json_flag,
    out_flag,
    rules_flags,
    warn,
)
from arena_server.cli.terminal.board import possibly
from arena_server.cli.terminal.forecast import show_forecast
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.flags import Limits, limits_flags
from llm_tools_battledrones.driver.ledger import LEDGER, Account, CostLedger
from llm_tools_battledrones.driver.pricing import priced_seat
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.forge.battles import ForgePlan, ForgeResult
from llm_tools_battledrones.forge.forecast import forecast_forge
from llm_tools_battledrones.forge.loop import ForgeLoop
from llm_tools_battledrones.forge.versions import Version, best_of, read_versions
from llm_tools_battledrones.logs import SUFFIX, open_logs

OPPONENTS = ("ai:balanced:easy", "ai:balanced:normal", "ai:rush:normal")


def _count(name: str, default: int, help: str) -> Decorator:
    return click.option(
        name, type=click.IntRange(1, 1000), default=default, metavar="N", show_default=True, help=help
    )


@click.command()
@click.option("-m", "--model", required=True, metavar="MODEL", help="The author; it needs no tools.")
@click.option("-o", "--option", type=(str, str), multiple=True, metavar="KEY VALUE", help="For the model.")
@_count("--iterations", 5, "Versions to write.")
@click.option(
    "--against", multiple=True, default=OPPONENTS, metavar="SEAT", show_default=True, help="May be repeated."
)
@_count("--practice", 2, "Battles of each version against each opponent.")
@_count("--pairs", 4, "Mirror pairs against each opponent in the final test.")
@click.option("--seed", type=int, default=1, metavar="N", show_default=True, help="The first seed.")
@rules_flags
@click.option("--max-output-tokens", metavar="N", help="Tokens for one version.  [default: 16000]")
@limits_flags
@click.option("--parallel", type=click.IntRange(1, 256), metavar="N", help="Battles at a time: one a core.")
@out_flag
@dry_run_flag
@json_flag
def forge(
    model: str,
    option: tuple[tuple[str, str], ...],
    iterations: int,
    against: tuple[str, ...],
    practice: int,
    pairs: int,
    max_output_tokens: str | None,
    limits: Limits,
    parallel: int | None,
    out: Path,
    dry_run: bool,
    as_json: bool,
    **rules: Any,
) -> None:
    """Have a model write a bot, and improve it by practice."""
    cap = [("max_output_tokens", max_output_tokens)] if max_output_tokens else []
    budget = Budget(limits)
    author = _author(budget, model, [*option, *cap])
    opponents = tuple(map(_opponent, dict.fromkeys(expand(against))))
    check_bot("def play(view): pass", "idle.py")  # Refuses to go on without the sandbox.
    settings = Settings(**rules)
    plan = ForgePlan(opponents, practice, pairs, settings, rules_and_map(settings)[0])
    folder = out / _name(author, plan)
    left = max(0, iterations - len(read_versions(folder)))
    forecast = forecast_forge(author, budget, plan, left)
    forecast.cores = parallel or os.cpu_count() or 1
    heading = f"Estimate for {counted(left, 'version')} and {counted(forecast.battles, 'battle')}:"
    show_forecast(forecast, heading, dry_run, as_json)
    if dry_run:
        return
    with claim(out, folder.name), Workers(parallel) as workers:
        folder.mkdir(exist_ok=True)
        warn(f"Forging in {folder}. If it stops, the same command goes on from there.")
        versions, ledger = read_versions(folder), CostLedger(folder / f"forge{LEDGER}")
        with closing(open_logs(folder / f"forge{SUFFIX}")) as db:
            account = Account(ledger, "blue", keeps_replies=True)
            client = RetryingClient(author, budget, db, lambda note: warn(note) if note else None, account)
            loop = ForgeLoop(folder, plan, versions, client, ledger, db, workers, warn)
            loop.improve(iterations)
            best = best_of(versions)
            result = _result(folder, versions, best, loop.test(best) if best else []) | _money(
                versions, ledger
            )
    if as_json:
        echo_json(result)
    else:
        click.echo(printable("\n".join(_describe(folder, result))))
    if best is None:
        raise SystemExit(exits.CHECK_FAILED)


def _author(budget: Budget, spec: str, options: list[tuple[str, str]]) -> SeatInfo:
    author = priced_seat(budget, spec, options=options, needs_tools=False)
    if author.kind != "model" or author.player == FREE:
        raise BadInput(f"{quote(spec)} cannot write a bot; give -m a language model from `llm models`.")
    budget.check(author)
    return author


def _opponent(spec: str) -> SeatInfo:
    seat = read_seat(spec)
    if seat.kind in ("model", "seat", "human"):
        raise BadInput(
            f"--against takes a commander, bot or script, such as {OPPONENTS[1]}, not {quote(spec)}."
        )
    return seat


def _name(author: SeatInfo, plan: ForgePlan) -> str:
    """The same for the same author and practice, so that a second run finds the first one's work."""
    players = [Identity.of(seat).key for seat in (author, *plan.opponents)]
    conditions = Conditions.of(new_record(plan.opponents[0], plan.opponents[0], plan.settings, plan.rules))
    words = re.sub(r"[^a-z0-9]+", "-", author.player.lower())[:40].strip("-")
    return f"forge-{words}-{digest(players, conditions, plan.practice, plan.settings.seed)[:6]}"


def _result(
    folder: Path, versions: list[Version], best: Version | None, test: list[ForgeResult]
) -> dict[str, Any]:
    points = [outcome.battle.points(outcome.colour) for outcome in test]
    tables = rate(outcome.battle for outcome in test).tables
    return {
        "folder": folder,
        "logs": folder / f"forge{SUFFIX}",
        "versions": [
            {"file": folder / version.file, **version.practice.model_dump(exclude={"report", "pace"})}
            for version in versions
            if version.practice
        ],
        "best": best and folder / best.file,
        "test": best and asdict(score_of(zip(points[::2], points[1::2], strict=True))),
        "ratings": [asdict(row) for table in tables for row in table.rows],
        "records": [outcome.battle.path for outcome in test if outcome.battle.path],
    }


def _money(versions: list[Version], ledger: CostLedger) -> dict[str, Any]:
    usage, unknown = Usage(), Usage()
    for version in versions:
        usage.add(version.spend)
    for charge in ledger:
        if charge.spend and charge.reply is None:  # It was cut short, and made no version.
            usage.add(charge.spend)
        if charge.worst:
            unknown.add(charge.worst)
    return {"usage": usage.model_dump(), "possibly_spent": unknown.model_dump()}


def _describe(folder: Path, result: dict[str, Any]) -> list[str]:
    usage, test = result["usage"], result["test"]
    spent = (
        f"{counted(len(result['versions']), 'version')} took {usage['input'] + usage['output']:,} tokens, "
        f"cost {dollars(usage['cost'])}{possibly(Usage(**result['possibly_spent']))}."
    )
    if not test:
        return [
            "No version could play; raise --iterations to go on.",
            spent,
            f"  {command_line('browse', result['logs'])}",
        ]
    return [
        f"The best is {result['best'].name}, copied to {folder / 'best.py'}.",
        f"On new maps it won {test['wins']}, drew {test['draws']} and lost {test['losses']}: "
        f"a score of {test['score']:.0%} (95% interval {test['low']:.0%} to {test['high']:.0%}).",
        *(
            f"  {r['rating']:5.0f}  ({r['low']:.0f} to {r['high']:.0f})  {r['player']}"
            for r in result["ratings"]
        ),
        spent,
        "Next:",
        f"  {command_line('browse', result['logs'], *{path.parent for path in result['records']})}",
        "  " + command_line("run", "--blue", f"bot:{folder / 'best.py'}", "--watch"),
    ]
