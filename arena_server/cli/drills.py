"""Running a set of drills from a command: by the arena's own players, by models, or through URLs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import click
from rich.console import Console

from arena_core.contests.batch import run_batch
from arena_core.contests.drills import DrillPlan, PlannedDrill, found
from arena_core.contests.folder import FolderIndex, claim
from arena_core.contests.forecast import Forecast
from arena_core.contests.runner import ContestRunner, ModelRunner, Outcome
from arena_core.contests.workers import Workers
from arena_core.errors import BadInput
from arena_core.records.identity import Identity, digest, labels
from arena_core.records.schema import SeatInfo
from arena_core.records.store import RecordFile
from arena_core.records.summary import Summary
from arena_core.text import counted, one_line
from arena_server.cli.contest_options import ContestFlags
from arena_server.cli.contests import AGAIN, run_contest
from arena_server.cli.driver import Driver
from arena_server.cli.terminal.drills import show_scores
from arena_server.cli.terminal.forecast import show_forecast
from arena_server.cli.terminal.formats import table_format
from arena_server.cli.terminal.progress import Progress
from arena_server.cli.terminal.tables import console, say


class DrillRun:
    def __init__(
        self, plan: DrillPlan, players: Sequence[SeatInfo], flags: ContestFlags, driver: Driver
    ) -> None:
        self._plan, self._players, self._flags, self._driver = plan, players, flags, driver
        self._keys = [Identity.of(player).key for player in players]
        self._names = labels(map(Identity.of, players))
        self._total = plan.pairs * len(players)
        self._finished: list[Outcome] = []
        if len(set(self._keys)) < len(players):
            raise BadInput("Those are the same player; give it once.")

    def play(self) -> None:
        models = self._driver.for_contest(self._players, self._flags)

        def play(runner: ContestRunner, progress: Progress) -> Iterator[Outcome]:
            for outcome in self._plan.play(runner, self._players, runner.index):
                self._finished += [outcome] if outcome.battle else []
                yield outcome

        run_contest(
            self._players,
            self._total,
            self._flags,
            models,
            lambda: self._announce(models),
            play,
            self._report,
            (),
        )

    def serve(self, port: int, patience: float) -> None:
        """Hold every unfinished instance at a URL of its own, until all are over."""
        from arena_server.http.host import Host

        if any(player.kind != "seat" for player in self._players):
            self._compare_with_served()
            return
        self._plan.check()
        if self._flags.dry_run:
            self._announce(None)
            return
        screen = console(stderr=True)
        with (
            claim(self._flags.out, digest(sorted(self._keys))),
            Host(port, patience) as host,
            ExitStack() as held,
        ):
            served = [
                (planned, file, held.enter_context(host.hold(held.enter_context(file))))
                for planned, file in self._unfinished(self._announce(None))
            ]
            for planned, _, battle in served:
                where = f"{planned.a.player} {planned.drill} {planned.seed}"
                line = f"{where} {battle.urls.seats['blue']} {battle.urls.mcp['blue']}"
                click.echo(one_line(line), err=self._flags.as_json or bool(table_format()))
            try:
                with Progress(self._plan, self._total, list) as progress:
                    for outcome in self._finished:
                        progress.tell(outcome)
                    for (planned, file, _), end in run_batch(
                        served, lambda job: job[2].finished, lambda *_: False
                    ):
                        end.result()
                        self._finished.append(Outcome(planned, Summary.of(file.record, file.path)))
                        progress.tell(self._finished[-1])
            except KeyboardInterrupt:
                say(screen, AGAIN)
                raise
            finally:
                say(screen)
                self._report(console(stderr=self._flags.as_json))

    def _compare_with_served(self) -> None:
        """An outside player is compared with another kind on what it has already played."""
        index = FolderIndex(self._flags.out)
        outside = [player for player in self._players if player.kind == "seat"]
        labelled = [(planned, index.find(planned.name)) for planned in self._plan.planned(outside)]
        self._finished = [found(planned, label) for planned, label in labelled if label and label.end]
        if len(self._finished) < len(labelled):
            raise BadInput(
                f"Serve these drills to {one_line(outside[0].player)} alone first, and then compare."
            )
        self._players = [player for player in self._players if player not in outside]
        self._total = self._plan.pairs
        self.play()

    def _unfinished(self, index: FolderIndex) -> Iterator[tuple[PlannedDrill, RecordFile]]:
        """Each with its open file. The others are counted as finished."""
        labelled = [(planned, index.find(planned.name)) for planned in self._plan.planned(self._players)]
        with Workers(self._flags.parallel) as workers:
            self._plan.deal(workers, [planned for planned, label in labelled if not label])
        for planned, label in labelled:
            if label and label.end:
                self._finished.append(found(planned, label))
            elif label:
                yield planned, RecordFile.open(label.path)
            else:
                record = self._plan.record(planned.a, planned.b, planned.pair)
                record.series = planned.name
                yield planned, RecordFile.create(record, self._flags.out)

    def _announce(self, models: ModelRunner | None) -> FolderIndex:
        flags, plan = self._flags, self._plan
        forecast, index = Forecast(self._players, self._driver.estimate), FolderIndex(flags.out)
        forecast.cores, forecast.at_once = os.cpu_count() or 1, models.room if models else 1
        plan.foresee(forecast, self._players, index)
        heading = (
            f"{counted(plan.pairs, 'instance')} of {counted(len(plan.maps), 'drill')}, in "
            f"{counted(plan.turns, 'turn')} at most{' for each player' * (len(self._players) > 1)}."
        )
        if forecast.found:
            heading += f" The folder has {forecast.found:,} played, which leaves {forecast.battles:,}."
        show_forecast(forecast, heading, flags.dry_run, flags.as_json)
        return index

    def _report(self, screen: Console) -> None:
        names = self._names
        records: dict[str, list[Summary]] = {names[key]: [] for key in self._keys}
        order = {name: place for place, name in enumerate(self._plan.maps)}
        played = [outcome.battle for outcome in self._finished if outcome.battle]
        for record in sorted(played, key=lambda record: (order[record.map], record.seed)):
            records[names[record.players["blue"].key]].append(record)
        show_scores(screen, records, self._plan.pairs, self._flags.as_json)
