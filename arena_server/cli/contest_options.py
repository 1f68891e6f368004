"""Flags that series, tournaments and other runs of many battles share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import click

from arena_core.contests.plan import Plan
from arena_core.errors import BadInput
from arena_core.maps.load import MAP_NAMES
from arena_server.cli.options import (
    dry_run_flag,
    gathered,
    json_flag,
    out_flag,
    rules_flags,
    stack,
    take,
    take_settings,
)
from arena_server.cli.terminal.formats import table_flags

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


@dataclass(frozen=True)
class ContestFlags:
    plan: Plan
    out: Path
    parallel: int | None
    cluster: str | None
    as_json: bool
    dry_run: bool


def _contest_flags(given: dict[str, Any]) -> ContestFlags:
    maps, first = map_names(given.pop("maps")), given.pop("first")
    seeds = given.pop("seeds") or max(
        1, PAIRS_UNTIL_DECIDED // len(maps) if given.get("until_decided") else 1
    )
    plan = Plan(take_settings(given), maps, range(first, first + seeds))
    return ContestFlags(plan, **take(given, ("out", "parallel", "cluster", "as_json", "dry_run")))


_MAPS: Final = "Names of maps, files, `random`, or `all` for the six built in."
_SEEDS: Final = "Mirror pairs on each map.  [default: 1]"
# The maps, seeds, rules and workers of a contest.
contest_flags: Final = gathered(
    "flags",
    _contest_flags,
    click.option("--maps", "--map", default="all", metavar="A,B", show_default=True, help=_MAPS),
    click.option("--seeds", type=click.IntRange(1, MOST_SEEDS), metavar="N", help=_SEEDS),
    click.option(
        "--seed", "first", type=int, default=1, metavar="N", show_default=True, help="The first seed."
    ),
    rules_flags,
    click.option("--adjudicate", is_flag=True, help="End each battle once it is as good as decided."),
    worker_options,
    out_flag,
    dry_run_flag,
    json_flag,
    table_flags,
)


def map_names(typed: str) -> list[str]:
    names = [
        name
        for word in filter(None, map(str.strip, typed.split(",")))
        for name in (MAP_NAMES if word.lower() == "all" else [word])
    ]
    if not names:
        raise BadInput(f"--maps names no map; give `all`, or some of {', '.join(MAP_NAMES)}.")
    return list(dict.fromkeys(names))
