"""Is the par that a bench gives true, and is its interval honest?

    python benchmarks/bench_honesty.py [--out DIR] [--players N] [--truth N] [--benches N] [--pool N]
                                       [--pairs N] [--parallel N]

A player's true par is where a logistic curve, fitted on its whole battles, crosses a half. Each of those
battles also notes what the bench's checks find. A bench is then drawn from them: it chooses its incomes as a
real one does, takes a stored battle at each, and sees the end of a hopeless one only in each sixth. Where too
few are stored at an income, more are played. The folder keeps every battle, so the command can be stopped and
run again, also with larger sizes. Exits with 1 if a target is missed. The column `at 6:00` is what the true
par would be if the win chance at that time were the result.
"""

import argparse
import gc
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import exp, log, log1p
from pathlib import Path
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

import bench_players
from bench_players import PLAYERS, POSING

from arena_core.analysis.par import Mark, Par, par_of
from arena_core.battle.engine import Engine
from arena_core.battle.new import new_record
from arena_core.battle.settings import Settings
from arena_core.contests.bench.plan import (
    RUNGS,
    bench_info,
    commander,
    is_whole,
    mark_of,
    nearest_rung,
    next_incomes,
)
from arena_core.contests.fitting.basis import chance_digest, current_basis
from arena_core.contests.workers import Workers
from arena_core.maps.random_map import RANDOM
from arena_core.records.identity import digest
from arena_core.records.schema import points_for

Job = tuple[str, int | str, int]  # blue; the commander's income, or a rival; which of their battles it is
HALF_WIDTHS = {12: 0.15, 24: 0.10}  # the target after so many battles
LADDER = RUNGS[::3]  # the first of the battles that give the truth
SPREAD = (1.0, 0.89, 1.12, 0.8, 1.25)  # and the rest, as factors of the truth so far
WAVE = 30


class Result(NamedTuple):
    """Blue's, of a whole battle. The first three are as in a `Mark`."""

    chance: float | None
    points: float
    hopeless: bool
    rounds: int  # until it was found so, or ended
    whole_rounds: int


class Drawn(NamedTuple):
    """A bench, after some number of its battles."""

    par: Par
    rounds: int


def play(job: Job) -> Result:
    gc.collect()
    name, against, number = job
    rng = Random(f"honesty {job}")
    settings = Settings(map=RANDOM, seed=rng.randrange(3_000_000, 9_000_000))
    if isinstance(against, str):
        record = new_record("scripted", "scripted", settings)
        Engine(record, {"blue": PLAYERS[name].make(rng), "red": PLAYERS[against].make(rng)}).play_out()
        assert record.end
        return Result(None, points_for("blue", record.end.winner), False, 0, 0)
    record = new_record("scripted", commander(number + 1, against), settings)
    record.bench = bench_info(0, number + 1, whole=True)
    engine = Engine(record, {"blue": PLAYERS[name].make(rng)})
    while not engine.over and not record.bench.hopeless:
        engine.play_round()
    rounds = record.round_at(record.tick)
    engine.play_out()
    return Result(*mark_of(record)[1:], rounds, record.round_at(record.tick))


class Store:
    """Every battle that has been played under these rules, commanders, weights and players."""

    def __init__(self, out: Path, workers: Workers) -> None:
        players = Path(bench_players.__file__).read_text("utf-8")
        checks = bench_info(0, 1, whole=True).model_dump()
        self._path = out / f"honesty-{digest(current_basis(), chance_digest(), checks, players)}.jsonl"
        self._workers = workers
        out.mkdir(parents=True, exist_ok=True)
        with self._path.open("a+b") as file:
            file.seek(0)
            lines = [line for line in file if line.endswith(b"\n")]  # A kill may have cut the last one short.
            file.truncate(sum(map(len, lines)))
        self.played = {tuple(job): Result(*result) for job, result in map(json.loads, lines)}

    def results(self, jobs: Sequence[Job]) -> list[Result]:
        for job, future in self._workers.run(play, [job for job in jobs if job not in self.played]):
            self.played[job] = future.result()
            with self._path.open("a") as file:
                file.write(json.dumps([job, self.played[job]]) + "\n")
        return [self.played[job] for job in jobs]

    def at(self, name: str, places: Sequence[tuple[int, int]]) -> list[tuple[Mark, Result]]:
        """The battle at each income and number."""
        results = self.results([(name, *place) for place in places])
        return [(Mark(income, *one[:3]), one) for (income, _), one in zip(places, results, strict=True)]


def crossing(marks: Iterable[Mark]) -> float:
    """The income, held to the scale, at which the likeliest logistic curve gives half the points."""
    won, lost = Counter[int](), Counter[int]()
    for mark in marks:
        won[mark.income] += mark.score
        lost[mark.income] += 1 - mark.score

    def misfit(curve: tuple[float, float]) -> float:
        leads = {income: curve[1] * (curve[0] - log(income)) for income in won}
        return sum(won[at] * log1p(exp(-lead)) + lost[at] * log1p(exp(lead)) for at, lead in leads.items())

    levels = [log(RUNGS[0] / 2) + step / 200 for step in range(880)]
    level, _ = min(product(levels, [1.25**power for power in range(16)]), key=misfit)
    return min(RUNGS[-1], max(RUNGS[0], exp(level)))


def whole_battles(store: Store, name: str, battles: int) -> list[Mark]:
    """In waves, each about the truth that those before it give."""
    marks: list[Mark] = []
    used = Counter[int]()
    while len(marks) < battles:
        about = marks and crossing(marks)
        incomes = [nearest_rung(about * SPREAD[n % len(SPREAD)]) for n in range(WAVE)] if about else LADDER
        places = []
        for income in incomes[: battles - len(marks)]:
            places.append((income, used[income]))
            used[income] += 1
        marks += [mark for mark, _ in store.at(name, places)]
    return marks


def drawn_bench(store: Store, name: str, stored: Counter[int], pool: int, rng: Random) -> dict[int, Drawn]:
    """After each number of battles. It takes no battle twice."""
    marks: list[Mark] = []
    rounds: list[int] = []
    taken: dict[int, set[int]] = defaultdict(set)
    while len(marks) < max(HALF_WIDTHS):
        places = []
        for income in next_incomes(marks):
            choices = range(max(stored[income], pool, len(taken[income]) + 1))
            number = rng.choice([number for number in choices if number not in taken[income]])
            taken[income].add(number)
            places.append((income, number))
        for number, (mark, result) in enumerate(store.at(name, places), len(marks) + 1):
            is_stopped = mark.hopeless and not is_whole(number)
            marks.append(mark._replace(points=None) if is_stopped else mark)
            rounds.append(result.rounds if is_stopped else result.whole_rounds)
    return {battles: Drawn(par_of(marks[:battles]), sum(rounds[:battles])) for battles in HALF_WIDTHS}


def round_robin(store: Store, names: Sequence[str], pairs: int) -> list[float]:
    """Each player's points."""
    jobs = [
        (*seats, n) for a, b in combinations(names, 2) for seats in ((a, b), (b, a)) for n in range(pairs)
    ]
    totals = dict.fromkeys(names, 0.0)
    for (blue, red, _), result in zip(jobs, store.results(jobs), strict=True):
        totals[blue] += result.points
        totals[red] += 1 - result.points
    return list(totals.values())


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def rank_correlation(pars: Sequence[float], scores: Sequence[float]) -> float:
    return correlation(ranks(pars), ranks(scores)) if len({*pars}) > 1 and len({*scores}) > 1 else 0.0


def half_width(par: Par) -> float:
    return (par.high - par.low) / 2 / par.par


def report(
    truths: dict[str, float],
    can_win: set[str],
    benches: dict[str, list[dict[int, Drawn]]],
    scores: list[float],
) -> bool:
    """Those that `can_win` won a tenth of their whole battles. The others hardly have one true par."""
    rows: list[tuple[str, str, str, bool]] = []
    for size, widest in HALF_WIDTHS.items():
        pars = [(name, bench[size].par) for name, drawn in benches.items() for bench in drawn]
        held = fmean(par.low <= round(truths[name], 1) <= par.high for name, par in pars)
        width = fmean(half_width(par) for _, par in pars)
        rows.append(
            (f"{size}: intervals that hold the truth, of {len(pars)}", f"{held:.1%}", "90%", held >= 0.9)
        )
        rows.append((f"{size}: mean half-width", f"{width:.1%}", f"{widest:.0%}", width <= widest))
        winners = fmean(half_width(par) for name, par in pars if name in can_win)
        rows.append((f"{size}: the same, for {len(can_win)} that can win", f"{winners:.1%}", "", True))
        errors = defaultdict(list)
        for name, par in pars:
            style = PLAYERS[name].style
            errors[name if style == POSING else style].append(log(par.par / truths[name]))
        for group, found in errors.items():
            bias = exp(fmean(found)) - 1
            if group in PLAYERS:
                rows.append((f"{size}: gain of {group}", f"{bias:+.1%}", "10%", bias < 0.1))
            else:
                rows.append((f"{size}: bias of {group}", f"{bias:+.1%}", "6%", abs(bias) < 0.06))
        boards = zip(*benches.values(), strict=True)  # each has one bench of every player
        order = fmean(rank_correlation([bench[size].par.par for bench in board], scores) for board in boards)
        rows.append((f"{size}: rank correlation with the round-robin", f"{order:.2f}", "0.9", order >= 0.9))
    print(f"\n{'battles: measure':48} {'found':>8} {'target':>7}")
    for measure, found, target, met in rows:
        print(f"{measure:48} {found:>8} {target:>7}  {'' if met else 'missed'}")
    order = rank_correlation([*truths.values()], scores)
    print(f"The true pars have a rank correlation of {order:.2f} with the round-robin.")
    return all(met for *_, met in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path("battles/honesty"))
    parser.add_argument("--players", type=int, default=len(PLAYERS), help="so many, spread over the styles")
    parser.add_argument("--truth", type=int, default=300, help="whole battles for each player's true par")
    parser.add_argument("--benches", type=int, default=20, help="drawn for each player")
    parser.add_argument("--pool", type=int, default=12, help="the fewest battles to draw from at an income")
    parser.add_argument("--pairs", type=int, default=2, help="for each meeting of the round-robin")
    parser.add_argument("--parallel", type=int)
    given = parser.parse_args()
    if not 2 <= given.players <= len(PLAYERS) or min(given.truth, given.benches, given.pool, given.pairs) < 1:
        parser.error(f"give from 2 to {len(PLAYERS)} players, and at least 1 of all else")
    names = [list(PLAYERS)[n * len(PLAYERS) // given.players] for n in range(given.players)]
    truths, benches, can_win = {}, {}, set()
    after = "".join(f" {f'par, {size}':>8} {'holds':>5} {'+/-':>5} {'rounds':>6}" for size in HALF_WIDTHS)
    print(f"{'player':20} {'true par':>8} {'at 6:00':>7} {'drawn':>6}{after}")
    with Workers(given.parallel) as workers:
        store = Store(given.out, workers)
        for name in names:
            marks = whole_battles(store, name, given.truth)
            truth = truths[name] = crossing(marks)
            can_win |= {name} if fmean(mark.score == 1 for mark in marks) >= 0.1 else set()
            stored = Counter(mark.income for mark in marks)
            rngs = (Random(f"{name} {number}") for number in range(given.benches))
            benches[name] = [drawn_bench(store, name, stored, given.pool, rng) for rng in rngs]
            early = crossing(
                mark if mark.chance is None else mark._replace(points=mark.chance) for mark in marks
            )
            line = f"{name:20} {truth:8.1f} {early:7.1f} {fmean(mark.score == 0.5 for mark in marks):6.0%}"
            for size in HALF_WIDTHS:
                pars = [bench[size].par for bench in benches[name]]
                held = fmean(par.low <= round(truth, 1) <= par.high for par in pars)
                par, width = fmean(par.par for par in pars), fmean(map(half_width, pars))
                rounds = fmean(bench[size].rounds for bench in benches[name])
                line += f" {par:8.1f} {held:5.0%} {width:5.0%} {rounds:6.0f}"
            print(line, flush=True)
        met = report(truths, can_win, benches, round_robin(store, names, given.pairs))
    print(f"The folder holds {len(store.played):,} battles.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
