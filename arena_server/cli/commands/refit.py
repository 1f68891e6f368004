"""`arena refit`."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import click

from arena_core.build import install_command
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput, unknown
from arena_core.fitted import FOLDER
from arena_server.cli import exits
from arena_server.cli.contest_options import worker_options
from arena_server.cli.options import PATH
from arena_server.cli.refit.baselines import refit_baselines
from arena_server.cli.refit.chance import refit_chance
from arena_server.cli.refit.drills import refit_drills
from arena_server.cli.refit.habits import refit_habits
from arena_server.cli.refit.step import Refit
from arena_server.cli.terminal.formats import table_flags
from arena_server.cli.terminal.tables import console, say

# In order, since a later one may use an earlier one's figures. Each says whether it met its targets.
STEPS: Final[dict[str, Callable[[Refit], bool]]] = {
    "chance": refit_chance,
    "habits": refit_habits,
    "drills": refit_drills,
    "baselines": refit_baselines,
}
_FOLDER: Final = click.Path(file_okay=False, writable=True, path_type=Path)


@click.command(epilog=f"The steps are {', '.join(STEPS)}.")
@click.argument("steps", nargs=-1, metavar="[STEP]...")
@click.option("--check", is_flag=True, help="Only check the figures that are there.")
@click.option(
    "--on",
    "records",
    type=PATH,
    multiple=True,
    metavar="RECORD",
    help="Check on these battles, not on new ones.",
)
@click.option(
    "--battles", type=click.IntRange(10, 100_000), metavar="N", help="Battles for each fit and check."
)
@click.option(
    "--out",
    type=_FOLDER,
    default="battles/refit",
    metavar="DIR",
    show_default=True,
    help="Folder that keeps what was played, so that nothing is played twice.",
)
@click.option(
    "--into", type=_FOLDER, metavar="DIR", help="Folder for the figures.  [default: arena_core/fitted]"
)
@click.option(
    "--card",
    "cards",
    type=(PATH, str),
    multiple=True,
    metavar="DIR LABEL",
    help="Ship the bench in this folder as a baseline too. The label says what played it.",
)
@worker_options
@table_flags
def refit(
    steps: tuple[str, ...],
    check: bool,
    records: tuple[Path, ...],
    battles: int | None,
    out: Path,
    into: Path | None,
    cards: tuple[tuple[Path, str], ...],
    parallel: int | None,
    cluster: str | None,
) -> None:
    """Fit again all that rests on the standard rules and commanders, and check it.

    It is for those who change the game, and rewrites the figures in the package. Exits with 1 if a check
    misses its target.
    """
    for name in steps:
        if name.lower() not in STEPS:
            raise unknown("step", name, STEPS)
    if records and not check:
        raise BadInput("--on names battles to check on; give --check with it.")
    if not records and not (find_spec("optuna") and find_spec("cmaes")):
        raise BadInput(f"A refit needs the search extra; install it with `{install_command('search')}`.")
    chosen = [name for name in STEPS if not steps or name in map(str.lower, steps)]
    if cards and (check or "baselines" not in chosen):
        raise BadInput("--card adds to the baselines; give it with that step, and without --check.")
    if not all(label.strip() for _, label in cards):
        raise BadInput("--card needs a label that says what played the bench.")
    if into and not check:
        into.mkdir(parents=True, exist_ok=True)
    screen = console()
    with Workers(parallel, cluster) as workers:
        run = Refit(workers, screen, battles, out, None if check else into or FOLDER, records, cards)
        missed = [name for name in chosen if not STEPS[name](run)]
    say(
        screen, f"Targets were missed by: {', '.join(missed)}." if missed else "Every target was met.", "bold"
    )
    if missed:
        raise SystemExit(exits.CHECK_FAILED)
