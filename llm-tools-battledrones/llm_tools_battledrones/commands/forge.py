"""`llm battledrones forge`."""

import re
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from arena_core.analysis.ratings import rate
from arena_core.analysis.score import score_of
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.entry_list import expand
from arena_core.contests.folder import claim
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.players.specs import read_seat
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import SeatInfo, Usage
from arena_core.records.summary import Conditions
from arena_core.text import counted, dollars, printable, quote
from arena_server.cli import exits
from arena_server.cli.options import (
    Decorator,
    command_line,
    echo_json,
    json_flag,
    out_flag,
    rules_flags,
    warn,
)
from llm_tools_battledrones.driver.budget import FREE, Budget
from llm_tools_battledrones.driver.flags import Limits, limits_flags
from llm_tools_battledrones.driver.retrying import RetryingClient
from llm_tools_battledrones.driver.specs import seat_info
from llm_tools_battledrones.forge.battles import ForgePlan, ForgeResult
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
    as_json: bool,
    **rules: Any,
) -> None:
    """Have a model write a bot, and improve it by practice."""
    cap = [("max_output_tokens", max_output_tokens)] if max_output_tokens else []
    author, budget = _author(model, [*option, *cap]), Budget(limits)
    budget.check(author)
    opponents = tuple(map(_opponent, dict.fromkeys(expand(against))))
    plan = ForgePlan(opponents, practice, pairs, Settings(**rules))
    folder = out / _name(author, plan)
    with claim(out, folder.name), Workers(parallel) as workers:
        folder.mkdir(exist_ok=True)
        warn(f"Forging in {folder}. If it stops, the same command goes on from there.")
        versions = read_versions(folder)
        with closing(open_logs(folder / f"forge{SUFFIX}")) as db:
            client = RetryingClient(author, budget, db, lambda note: warn(note) if note else None)
            loop = ForgeLoop(folder, plan, versions, client, db, workers, warn)
            loop.improve(iterations)
            best = best_of(versions)
            result = _result(folder, versions, best, loop.test(best) if best else [])
    if as_json:
        echo_json(result)
    else:
        click.echo(printable("\n".join(_describe(folder, result))))
    if best is None:
        raise SystemExit(exits.CHECK_FAILED)


def _author(spec: str, options: list[tuple[str, str]]) -> SeatInfo:
    author = seat_info(spec, options=options, needs_tools=False)
    if author.kind != "model" or author.player == FREE:
        raise BadInput(f"{quote(spec)} cannot write a bot; give -m a language model from `llm models`.")
    return author


def _opponent(spec: str) -> SeatInfo:
    seat = read_seat(spec)
    if seat.kind in ("model", "seat"):
        raise BadInput(
            f"--against takes a commander, bot or script, such as {OPPONENTS[1]}, not {quote(spec)}."
        )
    return seat


def _name(author: SeatInfo, plan: ForgePlan) -> str:
    """The same for the same author and practice, so that a second run finds the first one's work."""
    players = [Identity.of(seat).key for seat in (author, *plan.opponents)]
    conditions = Conditions.of(new_record(plan.opponents[0], plan.opponents[0], plan.settings))
    words = re.sub(r"[^a-z0-9]+", "-", author.player.lower())[:40].strip("-")
    return f"forge-{words}-{digest(players, conditions, plan.practice, plan.settings.seed)[:6]}"


def _result(
    folder: Path, versions: list[Version], best: Version | None, test: list[ForgeResult]
) -> dict[str, Any]:
    usage = Usage()
    for version in versions:
        usage.add(version.spend)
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
        "records": [outcome.battle.path for outcome in test],
        "usage": usage.model_dump(),
    }


def _describe(folder: Path, result: dict[str, Any]) -> list[str]:
    usage, test = result["usage"], result["test"]
    spent = (
        f"{counted(len(result['versions']), 'version')} took {usage['input'] + usage['output']:,} tokens, "
        f"cost {dollars(usage['cost'])}."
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
        f"  {command_line('browse', result['logs'], result['records'][0].parent)}",
        "  " + command_line("run", "--blue", f"bot:{folder / 'best.py'}", "--watch"),
    ]
