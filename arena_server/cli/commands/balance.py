"""`arena balance`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Final

import click

from arena_core.battle.settings import Settings
from arena_core.contests.balance import duels
from arena_core.contests.balance.exploits import Search
from arena_core.contests.balance.measures import measure
from arena_core.contests.balance.strategies import bot_for
from arena_core.contests.balance.sweep import Part, Sweep, play, prepare
from arena_core.contests.batch import Job, Value
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput, unknown
from arena_core.maps.load import load_map
from arena_core.rules.load import load_rules
from arena_core.text import counted
from arena_server.cli.contest_options import map_names, worker_options
from arena_server.cli.options import echo_json, json_flag, mutators_flag, rules_flag
from arena_server.cli.terminal.balance import show_duels, show_measures
from arena_server.cli.terminal.counting import progress_of
from arena_server.cli.terminal.formats import table_flags, table_format
from arena_server.cli.terminal.tables import console, say

USUAL: Final[tuple[Part, ...]] = ("sweep", "ladder", "idle", "one-kind", "duels", "tricks")
PARTS: Final[tuple[Part, ...]] = (*USUAL, "exploits", "scale", "skills")
FULL, QUICK = 360, 30
SEARCH: Final = 3000
MOST_SEED: Final = 10**15


@click.command()
@click.option("--quick", is_flag=True, help=f"Only the duels and a sweep of {QUICK} battles.")
@click.option("--parts", metavar="A,B", help=f"Some of {', '.join(PARTS)}.  [default: the first six]")
@click.option(
    "--battles",
    type=click.IntRange(10, 100_000),
    metavar="N",
    help=f"Battles in the sweep; the other parts grow with it.  [default: {FULL}]",
)
@click.option(
    "--search",
    type=click.IntRange(20, 100_000),
    default=SEARCH,
    metavar="N",
    help=f"Battles in the exploit search; a tenth as many score its find at each level.  [default: {SEARCH}]",
)
@click.option(
    "--maps", "--map", default="all", metavar="A,B", show_default=True, help="Names of maps, or files."
)
@click.option(
    "--seed", type=click.IntRange(0, MOST_SEED), default=1, metavar="N", help="The first seed.  [default: 1]"
)
@mutators_flag
@rules_flag
@worker_options
@json_flag
@table_flags
def balance(
    quick: bool,
    parts: str | None,
    battles: int | None,
    search: int,
    maps: str,
    seed: int,
    mutators: tuple[str, ...],
    rules_file: Path | None,
    parallel: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Measure the rules against the balance targets, with the built-in commanders.

    \b
    sweep     normal commanders meet each other, with openers dealt at random
    ladder    hard against normal, and normal against easy
    idle      each commander against a seat that does nothing
    one-kind  an army of each single kind against the six personalities
    duels     each kind against each other at equal cost, on open ground
    tricks    the bots that once beat the commanders, against normal and hard
    exploits  a search for a simple strategy that wins, printed as a bot
    scale     ai:any against itself with a fifth less income, from 20% to 320%
    skills    a commander that never scouts, or never bends its mix, against itself
    """
    chosen = _parts(parts if parts is not None else "sweep,duels" if quick else ",".join(USUAL))
    settings = Settings(seed=seed, mutators=mutators, rules_file=rules_file)
    rules = load_rules(settings.mutators, rules_file)
    sweep = Sweep(settings, rules, map_names(maps), battles or (QUICK if quick else FULL))
    for name in sweep.maps:
        load_map(name, rules, seed)
    planned = [planned for part in chosen for planned in sweep.battles_in(part)]
    pairs = [(rules, *pair) for pair in duels.pairings(rules)] if "duels" in chosen else []
    with Workers(parallel, cluster) as workers:
        find = None
        if "exploits" in chosen:
            with progress_of(search, "battle") as advance:
                find = Search(sweep, workers, advance).run(search)
            planned += sweep.test_of("the best find", bot_for(find.plan), search // 10)
        fought = _run(workers, duels.fight, pairs, len(pairs), "duel")
        results = _run(workers, play, map(prepare, planned), len(planned), "battle")
    fought.sort(key=lambda duel: (duel.kind, duel.foe))
    measures, niches = measure(results), duels.niches(rules, fought) if fought else []
    met = [each.met for each in measures] + [niche.met for niche in niches]
    if as_json:
        echo_json(
            {
                "rules": rules.fingerprint(),
                "met": all(met),
                "measures": [asdict(each) | {"met": each.met} for each in measures],
                "units": [asdict(niche) | {"met": niche.met} for niche in niches],
                "duels": [asdict(duel) for duel in fought],
                "exploit": find and asdict(find) | {"bot": bot_for(find.plan)},
            }
        )
        return
    # Standard output holds one thing to save with `>`: the tables if their format is named, or else the bot.
    bot_alone = find is not None and not table_format()
    screen = console(stderr=bot_alone)
    if find:
        click.echo(bot_for(find.plan), nl=False, err=not bot_alone)
        say(screen, f"That bot is the best of {counted(find.plans, 'plan')}, in {find.battles:,} battles.")
    if measures:
        show_measures(screen, measures)
    if niches:
        show_duels(screen, fought, niches)
    say(screen, f"Rules {rules.fingerprint()} meet {sum(met)} of {counted(len(met), 'target')}.", "bold")
    if not all(met) and results and sweep.battles < FULL:
        say(screen, "With so few battles, trust a miss only if its whole interval lies outside the target.")


def _parts(typed: str) -> list[Part]:
    names = [name for word in typed.lower().split(",") if (name := word.strip())]
    for name in names:
        if name not in PARTS:
            raise unknown("part", name, PARTS)
    if not names:
        raise BadInput(f"--parts names no part; give some of {', '.join(PARTS)}.")
    return [part for part in PARTS if part in names]


def _run(
    workers: Workers, work: Callable[[Job], Value], jobs: Iterable[Job], total: int, noun: str
) -> list[Value]:
    values: list[Value] = []
    with progress_of(total, noun) as advance:
        for _, future in workers.run(work, jobs):
            values.append(future.result())
            advance()
    return values
