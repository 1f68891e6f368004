"""Flags that series, tournaments and other runs of many battles share."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Final, get_args

import click

from arena_core.errors import BadInput
from arena_core.match.setup import Setup
from arena_core.rules.maps import MAP_NAMES
from arena_core.study.contest.plan import Format, Plan
from arena_server.options import Callback, Decorator, json_flag, out_flag, rules_flags, stack

MOST_SEEDS: Final = 10_000
PAIRS_UNTIL_DECIDED: Final = 120  # unless --seeds says otherwise

worker_options: Final = stack(
    click.option(
        "--parallel",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Battles at a time.  [default: one a core; two with a model]",
    ),
    click.option(
        "--cluster", metavar="ADDRESS", help="Play the battles that need no model on this Dask cluster."
    ),
)
series_flags: Final = stack(
    click.option("--a", required=True, metavar="SEAT", help="The player whose score is given."),
    click.option("--b", required=True, metavar="SEAT", help="Its opponent."),
    click.option("--until-decided", is_flag=True, help="Stop as soon as a sequential test has its verdict."),
)
tournament_flags: Final = stack(
    click.argument("seats", nargs=-1, required=True, metavar="SEAT..."),
    click.option(
        "--format",
        type=click.Choice(get_args(Format), case_sensitive=False),
        default="round-robin",
        show_default=True,
        help="All meet all; or the first meets the others; or each in turn challenges the last winner.",
    ),
)


@dataclass(frozen=True)
class ContestFlags:
    plan: Plan
    out: Path
    parallel: int | None
    cluster: str | None
    as_json: bool


def contest_flags(command: Callback) -> Callback:
    """The maps, seeds, rules and workers of a contest. The command gets them as `flags`."""
    declare: Decorator = stack(
        click.option(
            "--maps",
            "--map",
            default="all",
            metavar="A,B",
            show_default=True,
            help="Names of maps, files, `random`, or `all` for the six built in.",
        ),
        click.option(
            "--seeds",
            type=click.IntRange(1, MOST_SEEDS),
            metavar="N",
            help="Mirror pairs on each map.  [default: 1]",
        ),
        click.option(
            "--seed", "first", type=int, default=1, metavar="N", show_default=True, help="The first seed."
        ),
        rules_flags,
        worker_options,
        out_flag,
        json_flag,
    )

    @functools.wraps(command)
    def gather(maps: str, seeds: int | None, first: int, **given: Any) -> Any:
        rules = {flag.name: given.pop(flag.name) for flag in fields(Setup) if flag.name in given}
        names = map_names(maps)
        seeds = seeds or (max(1, PAIRS_UNTIL_DECIDED // len(names)) if given.get("until_decided") else 1)
        plan = Plan(Setup("scripted", "scripted", **rules), names, range(first, first + seeds))
        running = {flag.name: given.pop(flag.name) for flag in fields(ContestFlags) if flag.name in given}
        return command(flags=ContestFlags(plan, **running), **given)

    return declare(gather)


def map_names(typed: str) -> list[str]:
    names = [
        name
        for word in filter(None, map(str.strip, typed.split(",")))
        for name in (MAP_NAMES if word.lower() == "all" else [word])
    ]
    if not names:
        raise BadInput(f"--maps names no map; give `all`, or some of {', '.join(MAP_NAMES)}.")
    return list(dict.fromkeys(names))
