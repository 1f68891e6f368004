"""Fitting the win chance, and checking it on other players and seeds."""

from collections.abc import Sequence
from typing import Final

from arena_core.contests.fitting.battles import PlayedBattle, Purpose, gather, planned
from arena_core.contests.fitting.calibration import (
    STOP,
    Adjudicated,
    Agreement,
    Foretold,
    by_style,
    fit_sure,
    tenths,
)
from arena_core.contests.fitting.regression import MAX_TICKS, fit_weights
from arena_core.fitted import fitted
from arena_core.records.store import read_records
from arena_core.text import clock, counted
from arena_server.cli.options import echo_skipped
from arena_server.cli.refit.step import Refit
from arena_server.cli.terminal.counting import progress_of
from arena_server.cli.terminal.tables import say, table

BATTLES: Final = 1200  # to fit on, and as many to check on


def refit_chance(refit: Refit) -> bool:
    fit = fitted("chance")
    if refit.into:
        battles = _battles(refit, "fit")
        weights = fit_weights(battles)
        sure = fit_sure([Foretold.of(battle, weights) for battle in battles])
        fit = {"battles": len(battles), "max_ticks": MAX_TICKS, "sure": sure, "weights": weights}
        refit.save("chance", fit)
    if refit.records:
        records = (
            record
            for _, record in read_records(refit.records, echo_skipped)
            if record.end and record.end.is_result
        )
        return _report(refit, [Foretold.of_record(record) for record in records], fit["sure"])
    checked = [Foretold.of(battle, fit["weights"]) for battle in _battles(refit, "check")]
    _show(refit, f"style, at {clock(STOP)}", by_style(checked))
    return _report(refit, checked, fit["sure"])


def _battles(refit: Refit, purpose: Purpose) -> list[PlayedBattle]:
    jobs = planned(purpose, refit.battles or BATTLES)
    with progress_of(len(jobs), "battle") as advance:
        return gather(jobs, refit.out, refit.workers, advance)


def _report(refit: Refit, battles: list[Foretold], sure: float) -> bool:
    if not (found := tenths(battles)):
        say(refit.screen, "There is no finished battle in which a side was ever ahead.")
        return False
    _show(refit, "the leader's chance", found)
    ended = Adjudicated.of(battles, sure)
    changed = f"{counted(ended.changed, 'result')} of {ended.battles:,}"
    say(refit.screen, f"--adjudicate would save {ended.saved:.1%} of the rounds, and change {changed}.\n")
    return ended.met and all(tenth.met for tenth in found)


def _show(refit: Refit, heading: str, found: Sequence[Agreement]) -> None:
    rows = (
        [one.name, f"{one.battles:,}", f"{one.said:.1%}", f"{one.won:.1%}", f"{100 * one.margin:.1f}"]
        for one in found
    )
    refit.screen.print(table([heading, "battles", "said", "won", "+/-"], rows))
    say(refit.screen)
