"""Running a series or a tournament from a command, with or without models."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import asdict
from functools import partial
from typing import Final

import click
from rich.console import Console

from arena_core.chance.model import why_uncalibrated
from arena_core.contests.entry_list import LADDER, expand
from arena_core.contests.folder import FolderIndex, claim
from arena_core.contests.forecast import Forecast
from arena_core.contests.plan import Format, Plan, paired_battles
from arena_core.contests.runner import ContestRunner, ModelRunner, Outcome
from arena_core.contests.series import Series
from arena_core.contests.tournament import Tournament
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput, Paused
from arena_core.records.identity import Identity, digest
from arena_core.records.schema import SeatInfo
from arena_core.text import counted, one_line, printable
from arena_server.cli import exits
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.driver import Driver
from arena_server.cli.options import command_line, echo_json, warn
from arena_server.cli.terminal.forecast import show_forecast
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.progress import Progress, cause
from arena_server.cli.terminal.standings import cross_table, series_table, show_series, show_tournament
from arena_server.cli.terminal.tables import console, say

AGAIN: Final = "Finished battles are kept, and the command goes on from them when run again."


def read_players(specs: Sequence[str], format: Format, read: Callable[[str], SeatInfo]) -> list[SeatInfo]:
    """A tournament's players. One that is named twice, or whose file is a copy of another's, enters once."""
    seats = list(expand(specs))
    if format == "gauntlet" and len(seats) == 1:
        seats += [rung for rung in LADDER if rung != seats[0]]
    players: dict[str, SeatInfo] = {}
    for spec in seats:
        seat = read(spec)
        if (first := players.setdefault(Identity.of(seat).key, seat)) is not seat:
            click.echo(one_line(f"{spec} is the same player as {first.player}, and enters once."), err=True)
    if len(players) < 2:
        raise BadInput(
            "A tournament needs two different players; add some, or `ladder` for three commanders."
        )
    return list(players.values())


def run_series(series: Series, flags: ContestFlags, until_decided: bool, driver: Driver) -> None:
    players = [series.a, series.b]
    models = driver.for_contest(players, flags)

    def foresee(forecast: Forecast, plan: Plan, index: FolderIndex) -> None:
        forecast.add_meetings(plan, [(series.a, series.b)], index)

    def play(runner: ContestRunner, progress: Progress) -> Iterator[Outcome]:
        planned = paired_battles(flags.plan, [(series.a, series.b)])
        for outcome in runner.play(planned, lambda: until_decided and series.verdict() is not None):
            # The test passes over a pair that failed, but must wait for one that only lacks money.
            if outcome.battle or not (models and models.halted):
                series.add(outcome)
            if progress.screen.is_interactive:
                progress.standing = series_table(series)
            yield outcome

    def report(screen: Console) -> None:
        score, decided = series.score(), series.verdict() if until_decided else None
        if score.battles:
            show_series(screen, series, until_decided)
        if flags.as_json:
            a, b = series.names()
            mirrored = {"wins": score.losses, "draws": score.draws, "losses": score.wins}
            mirrored_shares = {"score": 1 - score.score, "low": 1 - score.high, "high": 1 - score.low}
            echo_json(
                {
                    "records": [outcome.battle.path for outcome in series.finished() if outcome.battle],
                    "a": {"player": a, **asdict(score), "cost": series.costs()[0]},
                    "b": {"player": b, **mirrored, **mirrored_shares, "cost": series.costs()[1]},
                    "planned": 2 * flags.plan.pairs,
                    "verdict": decided and decided[0],
                }
            )

    total = 2 * flags.plan.pairs
    announce = partial(_announce, players, total, flags, driver, models, foresee, at_most=until_decided)
    run_contest(players, total, flags, models, announce, play, report)


def run_tournament(tournament: Tournament, flags: ContestFlags, driver: Driver) -> None:
    models = driver.for_contest(tournament.players, flags)
    total = 2 * flags.plan.pairs * tournament.planned_meetings

    def play(runner: ContestRunner, progress: Progress) -> Iterator[Outcome]:
        for outcome in tournament.play(runner):
            if progress.screen.is_interactive:
                progress.standing = cross_table(tournament.standings(), progress.screen.width)
            yield outcome

    def report(screen: Console) -> None:
        finished = [outcome for series in tournament.meetings.values() for outcome in series.finished()]
        holder = tournament.name(tournament.reigns[-1])
        if finished:
            show_tournament(screen, tournament)
        if flags.as_json:
            echo_json(
                {
                    "records": [outcome.battle.path for outcome in finished if outcome.battle],
                    "format": tournament.format,
                    "standings": [
                        {
                            "player": place.player,
                            "points": place.total.points,
                            "games": place.total.games,
                            **asdict(place.total),
                            "against": {rival: asdict(results) for rival, results in place.against.items()},
                        }
                        for place in tournament.standings()
                    ],
                    "planned": total,
                    "throne": holder if tournament.format == "throne" else None,
                }
            )

    announce = partial(_announce, tournament.players, total, flags, driver, models, tournament.foresee)
    run_contest(tournament.players, total, flags, models, announce, play, report)


def _announce(
    players: Sequence[SeatInfo],
    total: int,
    flags: ContestFlags,
    driver: Driver,
    models: ModelRunner | None,
    foresee: Callable[[Forecast, Plan, FolderIndex], None],
    at_most: bool = False,
) -> FolderIndex:
    """Print the plan, and return what the folder holds."""
    forecast, index = Forecast(players, driver.estimate), FolderIndex(flags.out)
    forecast.cores = flags.parallel or os.cpu_count() or 1
    if models and not any(seat.settings.get("playbook") for seat in players):
        forecast.at_once = models.room
    foresee(forecast, flags.plan, index)
    heading = f"{'Up to ' * at_most}{counted(total, 'battle')}, in mirror pairs."
    if forecast.found:
        heading += f" The folder has {forecast.found:,} of them, which leaves {forecast.battles:,}."
    if forecast.battles:
        heading += f"\nEstimate, if each lasts to its time limit of {counted(forecast.turns, 'round')}:"
    show_forecast(forecast, heading, flags.dry_run, flags.as_json)
    return index


def run_contest(
    players: Sequence[SeatInfo],
    total: int,
    flags: ContestFlags,
    models: ModelRunner | None,
    announce: Callable[[], FolderIndex],
    play: Callable[[ContestRunner, Progress], Iterator[Outcome]],
    report: Callable[[Console], None],
    next_commands: Sequence[str] = ("ratings", "stats"),
) -> None:
    stopped: list[Outcome] = []
    # All that can be refused is refused before any file is made.
    if any(seat.kind == "seat" for seat in players):
        raise BadInput(f"An outside player can only play single battles; use `{command_line('serve')}`.")
    if any(seat.kind == "human" for seat in players):
        raise BadInput(f"A person can only play single battles; use `{command_line('play')}`.")
    flags.plan.check(*players[:2])
    if flags.plan.settings.adjudicate and (
        why := why_uncalibrated(flags.plan.record(players[0], players[1], 0))
    ):
        warn(f"{why} So --adjudicate may change more results than usual.")
    if flags.dry_run:
        announce()
        return
    name = digest(sorted(Identity.of(seat).key for seat in players))
    with Workers(flags.parallel, flags.cluster) as workers, claim(flags.out, name):
        progress = Progress(flags.plan, total, models.under_way if models else list)
        runner = ContestRunner(flags.plan, announce(), workers, models, progress.wait_for)
        try:
            with closing(runner), progress, models or nullcontext():
                for outcome in play(runner, progress):
                    progress.tell(outcome)
                    stopped += [] if outcome.battle else [outcome]
        except KeyboardInterrupt:
            say(progress.screen, AGAIN)
            raise
        finally:
            if models and models.spending():
                say(progress.screen, models.spending())
            say(progress.screen)
            report(console(stderr=flags.as_json))
    if not stopped:
        advice = "".join(f"\n  {command_line(name, flags.out)}" for name in next_commands)
        if advice:
            click.echo(printable(f"\nTry next:{advice}"), err=flags.as_json or bool(table_format()))
        return
    if all(isinstance(outcome.problem, Paused) for outcome in stopped):
        raise Paused(f"{cause(stopped[-1])} {AGAIN}")
    say(progress.screen, f"{counted(len(stopped), 'battle')} stopped short. {AGAIN}")
    raise SystemExit(exits.CHECK_FAILED)
