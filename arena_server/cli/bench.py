"""Running a bench from a command: each player in turn, within its share of the money."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Final

from arena_core.contests.bench.budget import LIKELY, MOST_BOUGHT, Share, rounds_owed
from arena_core.contests.bench.card import CardMistake, ReportCard, card_of
from arena_core.contests.bench.plan import FIRST_WAVE, USUAL_BATTLES, BenchPlan, ends_wave
from arena_core.contests.bench.progress import Bench
from arena_core.contests.cap import Cap
from arena_core.contests.folder import FolderIndex, claim
from arena_core.contests.forecast import Forecast
from arena_core.contests.plan import PairedBattle, Plan
from arena_core.contests.runner import ContestRunner, ModelRunner, Outcome
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput, Paused
from arena_core.players.specs import is_reference
from arena_core.records.identity import Identity, digest, labels
from arena_core.records.schema import SeatInfo
from arena_core.text import counted, one_line
from arena_server.cli import exits
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.contests import AGAIN
from arena_server.cli.driver import Driver
from arena_server.cli.reviewing import review_with
from arena_server.cli.terminal.bench import invite, show_cards
from arena_server.cli.terminal.forecast import show_forecast
from arena_server.cli.terminal.progress import Progress, cause
from arena_server.cli.terminal.tables import console, say
from arena_server.http.bench_battles import BenchBattles
from arena_server.http.host import Host
from arena_server.http.tokens import SUFFIX
from arena_server.viewer.bench import write_card_page

AT_ONCE: Final = 8  # with a model, which is all of the largest wave


@dataclass(frozen=True)
class BenchFlags(ContestFlags):
    plan: BenchPlan
    battles: int | None
    drills: bool
    review: bool
    port: int
    patience: float


class PlayerRun:
    """One player's part of the command."""

    def __init__(self, bench: Bench, flags: BenchFlags, driver: Driver, payers: int) -> None:
        self.bench = bench
        self.identity = Identity.of(bench.player)
        self.problems: list[Outcome] = []
        self._flags, self._driver, self._payers = flags, driver, payers
        turns = LIKELY // (10 * bench.plan.settings.round_seconds) + 1
        self._turn = driver.estimate(bench.player, turns)
        dearest = driver.dearest(bench.player, turns)
        self._shares = [
            Share(bench, cap._replace(most=cap.most / payers), self._turn, dearest)
            for cap in driver.caps()
            if cap.of(dearest)
        ]
        self._most = flags.battles or (MOST_BOUGHT if self._shares else USUAL_BATTLES)

    def refuse_too_little(self) -> None:
        battles = min(len(FIRST_WAVE), self._most)
        for share in self._shares:
            if not share.buys(battles) and not self.bench.counted():
                cap, least = share.cap, share.needs(battles) * self._payers
                typed = f"{ceil(100 * least) / 100:.2f}" if cap.in_dollars else ceil(least)
                split = f", shared among {self._payers} players," * (self._payers > 1)
                raise BadInput(
                    f"{cap.words(cap.most * self._payers)}{split} is too little for the first "
                    f"{counted(battles, 'battle')} of {self.identity.name}; the least that is likely "
                    f"to do is {_flag(cap)} {typed}."
                )

    def foresee(self, forecast: Forecast) -> str:
        """Add what is likely to be played, and return that in words."""
        bench, drills = self.bench, self._buys_drills()
        battles = self._likely_battles(drills)
        forecast.at_once = self._flags.parallel or AT_ONCE
        if drills:
            counts = forecast.battles, forecast.found
            bench.drill_plan.foresee(forecast, [bench.player], bench.index)
            forecast.battles, forecast.found = counts  # They are of battles alone.
            forecast.end_wave()
        forecast.found += len(bench.finished(bench.battles()[:battles]))
        for number, rounds in rounds_owed(bench, battles).items():
            forecast.add([bench.player], rounds, bench.plan.settings.round_seconds)
            if ends_wave(number) or number == battles:
                forecast.end_wave()
        return f"{counted(battles, 'battle')} and {'the' if drills else 'no'} drills for {self.identity.name}"

    def play(self, workers: Workers) -> None:
        bench = self.bench
        with ExitStack() as stack:
            models = self._models()
            if models:
                stack.enter_context(models)
                stack.callback(_note_spending, models)
            self._play_battles(workers, models, len(FIRST_WAVE))
            if not self.problems and bench.owed_drills() and self._buys_drills():
                with closing(ContestRunner(bench.drill_plan, bench.index, workers, models)) as runner:
                    outcomes = bench.drill_plan.play(runner, [bench.player], bench.index)
                    self._follow(outcomes, bench.drill_plan, len(bench.drills), models)
            self._play_battles(workers, models, self._most)
            if isinstance(models, BenchBattles) and not self.problems:
                models.say_it_is_over()

    def card(self, workers: Workers, with_review: bool) -> ReportCard | None:
        self.bench.index.refresh()
        card = card_of(self.bench, workers, self._flags.drills, self._flags.battles)
        if card and with_review and (worst := card.best_and_worst()[1]).record:
            _note(f"Looking for the worst mistake in battle {worst.number}; --no-review skips this.")
            card.reviewed = worst.number
            if found := review_with(workers, worst.record).worst("blue"):
                card.mistake = CardMistake(battle=worst.number, **found.model_dump())
        return card

    def advice(self) -> Iterator[str]:
        """What more money would buy."""
        done = len(self.bench.counted())
        lacks_drills = self._flags.drills and bool(self.bench.owed_drills())
        wanted = self._flags.battles or max(
            USUAL_BATTLES, 0 if lacks_drills else min(2 * done, MOST_BOUGHT), done
        )
        for share in self._shares if done < wanted or lacks_drills else []:
            needs = max(share.needs(wanted, lacks_drills), share.least_for_drills() if lacks_drills else 0)
            if needs > share.cap.most:
                what = counted(wanted, "battle") + " and the drills" * lacks_drills
                yield (
                    f"To bring {self.identity.name} to {what}, run this again with about "
                    f"{_flag(share.cap)} {ceil(needs * self._payers)}. Nothing is paid for twice."
                )

    def _models(self) -> ModelRunner | None:
        flags = self._flags
        if self.bench.player.kind == "seat":
            kept = flags.out / f".bench-{digest(self.identity.key)}{SUFFIX}"
            told = partial(invite, self.identity.name, flags.out / "bench.logs.db", flags.as_json)
            return BenchBattles(Host(flags.port, flags.patience), kept, told)
        left = [
            Cap(f"what was left of {share.cap.flag}", max(0, share.left), share.cap.in_dollars)
            for share in self._shares
        ]
        return self._driver.for_bench(
            self.bench.player, replace(flags, parallel=flags.parallel or AT_ONCE), left
        )

    def _buys_drills(self) -> bool:
        if not self._flags.drills or not self.bench.owed_drills():
            return self._flags.drills
        return all(share.buys_drills(min(len(FIRST_WAVE), self._most)) for share in self._shares)

    def _likely_battles(self, drills: bool = False) -> int:
        counts = range(len(self.bench.counted()) + 1, self._most + 1)
        too_many = (count for count in counts if not all(share.buys(count, drills) for share in self._shares))
        return next(too_many, self._most + 1) - 1

    def _affords(self, planned: PairedBattle) -> bool:
        """Until a turn's cost has been measured, only the first battle is played."""
        if self._shares:
            self.bench.index.refresh()
        return all(
            share.may_start(planned.pair) and (share.is_measured or planned.pair == 1)
            for share in self._shares
        )

    def _play_battles(self, workers: Workers, models: ModelRunner | None, most: int) -> None:
        bench, most = self.bench, min(most, self._most)
        with closing(ContestRunner(bench.plan, bench.index, workers, models)) as runner:
            runner.affords = self._affords
            while (
                not self.problems and (owed := bench.owed(bench.battles()[:most])) and self._affords(owed[0])
            ):
                total = max(owed[0].pair, self._likely_battles()) if self._shares else self._most
                self._follow(
                    runner.play(owed), bench.plan, total, models, len(bench.finished(bench.battles()))
                )
                if bench.owed(owed) == owed:
                    return

    def _follow(
        self, outcomes: Iterator[Outcome], plan: Plan, total: int, models: ModelRunner | None, done: int = 0
    ) -> None:
        with Progress(plan, total, models.under_way if models else list, done) as progress:
            for outcome in outcomes:
                progress.tell(outcome)
                self.problems += [] if outcome.battle else [outcome]
        self.bench.index = FolderIndex(self._flags.out)


def run_bench(players: Sequence[SeatInfo], flags: BenchFlags, driver: Driver) -> None:
    _check_players(players)
    payers = sum(any(cap.of(driver.dearest(player, 1)) for cap in driver.caps()) for player in players)
    runs = [
        PlayerRun(Bench(one, flags.plan, FolderIndex(flags.out)), flags, driver, payers) for one in players
    ]
    for run in runs:
        run.refuse_too_little()
    _announce(runs, flags, driver)
    if flags.dry_run:
        return
    with Workers(flags.parallel) as workers, ExitStack() as claims:
        for run in runs:
            claims.enter_context(claim(flags.out, digest("bench", run.identity.key)))
        try:
            for run in runs:
                run.play(workers)
        except KeyboardInterrupt:
            _note(AGAIN)
            raise
        # Running out of money is how a bench with a cap ends. Anything else is a fault.
        faults = [one for run in runs for one in run.problems if not getattr(one.problem, "at_cap", False)]
        cards = _cards(runs, workers, flags.review and not faults)
    page = write_card_page(cards, flags.out) if cards else None
    show_cards(cards, page, flags.as_json)
    for run in [] if faults else runs:
        for line in run.advice():
            _note(line)
    if stopped := faults or [one for run in runs for one in run.problems if not run.bench.counted()]:
        if all(isinstance(outcome.problem, Paused) for outcome in stopped):
            raise Paused(f"{cause(stopped[-1])} {AGAIN}")
        _note(f"{counted(len(stopped), 'battle')} stopped short. {AGAIN}")
        raise SystemExit(exits.CHECK_FAILED)


def _check_players(players: Sequence[SeatInfo]) -> None:
    keys = [Identity.of(player).key for player in players]
    for player, key in zip(players, keys, strict=True):
        if player.kind == "human" or is_reference(player):
            raise BadInput(
                f"A bench cannot seat {one_line(player.player)}; give a model, a bot or a commander."
            )
        if keys.count(key) > 1:
            raise BadInput(f"{Identity.of(player).name} is given twice; give each player once.")


def _announce(runs: Sequence[PlayerRun], flags: BenchFlags, driver: Driver) -> None:
    forecast = Forecast([run.bench.player for run in runs], driver.estimate)
    forecast.cores = flags.parallel or os.cpu_count() or 1
    plans = [run.foresee(forecast) for run in runs]
    heading = f"The plan is {'; '.join(plans)}. A battle may be stopped once it is hopeless."
    if forecast.found:
        heading += f" The folder has {forecast.found:,} of the battles."
    if forecast.total.tokens:
        heading += "\nEstimate, if a model answers every round. One that waits costs less, or gets further:"
    show_forecast(forecast, heading, flags.dry_run, flags.as_json)


def _cards(runs: Sequence[PlayerRun], workers: Workers, with_review: bool) -> list[ReportCard]:
    names, cards = labels(run.identity for run in runs), []
    for run in runs:
        if card := run.card(workers, with_review):
            card.player = names[run.identity.key]
            cards.append(card)
    return cards


def _flag(cap: Cap) -> str:
    return "--max-cost" if cap.in_dollars else "--max-tokens"


def _note_spending(models: ModelRunner) -> None:
    if line := models.spending():
        _note(line)


def _note(line: str) -> None:
    say(console(stderr=True), line)
